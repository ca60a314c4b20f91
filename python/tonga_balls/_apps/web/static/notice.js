// Short messages over the head of the page.

import { byId } from "./dom.js";

const SHOWN_MS = 3500;
const box = byId("notice");
let timer;

export function dismiss() {
  clearTimeout(timer);
  box.hidden = true;
}

/** Good news fades. A problem stays until the next action, with a button if `retry` is given. */
export function notify(message, { problem = false, retry = null } = {}) {
  dismiss();
  box.firstElementChild.textContent = message;
  box.classList.toggle("problem", problem);
  byId("retry").hidden = !retry;
  byId("retry").onclick = retry;
  box.hidden = false;
  if (!problem) timer = setTimeout(dismiss, SHOWN_MS);
}

box.addEventListener("click", dismiss, { capture: true });
