// @ts-check
// Sends forms and one-tap buttons, and sees that each counts once.

import { byId, fieldsOf, on, parse } from "./dom.js";
import { refresh } from "./live.js";
import { show } from "./show.js";

/** A second tap within this time is a bounce, whatever it lands on. */
const DOUBLE_TAP_MS = 350;
const PATIENCE_MS = 60_000;

/**
 * The key of each request that got no answer. Sending it again uses the same
 * key, so the server knows it if it did arrive.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/** crypto.randomUUID needs HTTPS, which a room's Wi-Fi lacks. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {(() => void) | undefined} */
let retry;

/**
 * @param {string} url
 * @param {RequestInit} init
 * @param {HTMLFormElement} [form]
 */
async function exchange(url, init, form) {
  if (document.body.hasAttribute("data-busy")) return;
  document.body.setAttribute("data-busy", "");
  const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  const request = `${url} ${init.body}`;
  const key = unanswered.get(request) ?? newKey();
  unanswered.set(request, key);
  try {
    const headers = { "Idempotency-Key": key, "Spelltoll-Part": "1" };
    const response = await fetch(url, { ...init, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    const answer = (await parse(response)).querySelector("[data-show]");
    if (!(answer instanceof HTMLElement)) throw new Error(response.statusText);
    unanswered.delete(request);
    if (answer.dataset.go) return location.assign(answer.dataset.go);
    show(answer, form);
    if (answer.dataset.show === "done") await refresh();
  } catch {
    retry = () => exchange(url, init, form);
    const notice = byId("no-answer", HTMLTemplateElement).content.firstElementChild?.cloneNode(true);
    if (notice instanceof HTMLElement) show(notice);
  } finally {
    await settled;
    document.body.removeAttribute("data-busy");
  }
}

/**
 * Remembers where a command began, through its rolls and prompts.
 * @param {HTMLElement} source
 */
function begin(source) {
  if (source.closest("#prompt, [data-problem]")) return;
  document.querySelector("[data-sent]")?.removeAttribute("data-sent");
  source.setAttribute("data-sent", "");
}

on("click", "[data-open]", (button) => exchange(button.dataset.open ?? "", {}));

on("click", "[data-post]", (button) => {
  begin(button);
  exchange(button.dataset.post ?? "", { method: "POST" }, button.closest("form") ?? undefined);
});

on("click", "[data-retry]", () => retry?.());

on("submit", "form[data-send]", (form, event) => {
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  begin(form);
  const body = form.enctype === "multipart/form-data" ? new FormData(form) : fieldsOf(form);
  const button = event.submitter;
  if (button instanceof HTMLButtonElement && button.name) body.set(button.name, button.value);
  exchange(form.action, { method: "POST", body }, form);
});
