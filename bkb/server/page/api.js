// Requests to the server's /api routes.

/** The server said no, and why. */
export class Refusal extends Error {
  constructor(reason, status, insist) {
    super(/^\w+ /.test(reason) ? reason[0].toUpperCase() + reason.slice(1) : reason);
    this.status = status;
    this.insist = insist; // The field by which it would take the request all the same, if there is one.
  }
}

/** No answer came. The same request may well work later. */
export class Away extends Error {
  message = "The server is away. Try again when it is back.";
}

/** Fires "away" at each request that gets no answer. */
export const connection = new EventTarget();

export const KEY_PATTERN = "[!-~]+";

/** The tab keeps the key until it closes. What no header could hold is no key: each request would seem unanswered. */
export function setKey(key) {
  if (new RegExp(`^${KEY_PATTERN}$`).test(key)) sessionStorage.setItem("key", key);
}

/** Take the key out of the address that `bkb serve` printed, so that no bookmark, copied link or Back has it. */
export function takeKeyFromAddress() {
  const address = new URL(location);
  if (!address.searchParams.has("api_key")) return;
  setKey(address.searchParams.get("api_key"));
  address.searchParams.delete("api_key");
  history.replaceState(null, "", address);
}

export const get = (route, query = {}) => request("GET", `${route}?${new URLSearchParams(query)}`);
export const put = (route, body) => request("PUT", route, JSON.stringify(body));
export const remove = (route, query = {}) => request("DELETE", `${route}?${new URLSearchParams(query)}`);
export const post = (route, body) => request("POST", route, JSON.stringify(body));

async function request(method, route, body) {
  const key = sessionStorage.getItem("key");
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
  let response, text;
  try {
    response = await fetch(`api/${route}`, { method, headers, body });
    text = await response.text();
  } catch {
    throw away();
  }
  const answer = response.headers.get("Content-Type") === "application/json" && text ? JSON.parse(text) : null;
  const total = response.headers.get("X-Total-Count"); // Of a list of which this is a page.
  if (response.ok) return total ? Object.assign(answer, { total: Number(total) }) : answer;
  if (!answer && response.status > 500) throw away(); // A proxy speaks for the server.
  const reason = answer?.error ?? `The server failed (${response.status}). Its terminal may say why.`;
  throw new Refusal(reason, response.status, answer?.insist);
}

function away() {
  connection.dispatchEvent(new Event("away"));
  return new Away();
}
