// Starting the workbench.

import { takeKeyFromAddress } from "./api.js";
import { watch } from "./bank.js";
import * as concordance from "./concordance.js";
import * as documents from "./documents.js";
import * as translate from "./editor.js";
import * as glossary from "./glossary.js";
import * as history from "./history.js";
import { startKeys } from "./keys.js";
import { complain } from "./notices.js";
import { resume } from "./resuming.js";
import * as sstc from "./sstc.js";
import { takeOver } from "./takeover.js";
import { startTheme } from "./theme.js";
import { go, startViews } from "./views.js";

takeKeyFromAddress();
startTheme();
await watch(); // No document is shown until the server has accepted the key.

await takeOver().catch(complain);
await resume().catch(complain);

for (const link of document.querySelectorAll("nav a")) {
  link.onmousedown = (event) => event.preventDefault(); // Or a row would lose its selection before the click.
  link.onclick = (event) => {
    event.preventDefault();
    go(link.hash.slice(1), translate.selection());
  };
}
startKeys({ Escape: () => go("translate") });
startViews({ documents, translate, sstc, concordance, glossary, history }, "translate");
