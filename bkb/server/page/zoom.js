// The size of the S-SSTC's drawing. Until it is zoomed, it shrinks to fit only as far as its words stay legible.

import { byId } from "./dom.js";

const [STEP, LEAST, MOST] = [1.25, 0.02, 3];
const frame = byId("drawing");

export const zoomIn = () => zoomBy(STEP);
export const zoomOut = () => zoomBy(1 / STEP);

/** Show the whole, however small that makes it. */
export function fit() {
  frame.dataset.zoom = "fit";
}

export function reset() {
  delete frame.dataset.zoom;
}

/** The point at `clientX` and `clientY`, or else the middle, stays where it is. */
function zoomBy(factor, point) {
  const picture = frame.querySelector("svg");
  if (!picture) return;
  const [view, before] = [frame.getBoundingClientRect(), picture.getBoundingClientRect()];
  const { clientX: x, clientY: y } = point ?? { clientX: view.x + view.width / 2, clientY: view.y + view.height / 2 };
  const scale = (factor * before.width) / picture.viewBox.baseVal.width;
  frame.dataset.zoom = "set";
  frame.style.setProperty("--zoom", Math.min(Math.max(scale, LEAST), MOST));
  const after = picture.getBoundingClientRect();
  const growth = after.width / before.width;
  frame.scrollBy(after.x + growth * (x - before.x) - x, after.y + growth * (y - before.y) - y);
}

/** A pinch on a touchpad comes as this too. */
function onWheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomBy(STEP ** Math.min(Math.max(-event.deltaY / 40, -1), 1), event);
}

frame.addEventListener("wheel", onWheel, { passive: false });
byId("zoom-in").onclick = zoomIn;
byId("zoom-out").onclick = zoomOut;
byId("zoom-fit").onclick = fit;
