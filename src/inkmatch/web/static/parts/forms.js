// Forms that keep what was typed, send it once, and say beside their button why it was refused.
import { explained, Refusal } from "../base/api.js";
import { fill, h, newId } from "../base/dom.js";
import { draft } from "../base/drafts.js";
import { go, refresh } from "../base/router.js";
import { t } from "../base/words.js";
import { bound, button, field, input, whileBusy } from "./controls.js";
import { notice } from "./layout.js";

/**
 * @typedef {object} Form
 * @property {string} label On its button.
 * @property {(values: Values, sent: FormData) => unknown} submit May give the address to go to; otherwise the page is drawn again.
 * @property {string} [keep] The name of the draft that keeps its fields until they are sent. Passwords are never kept.
 * @property {boolean} [long] Enter moves to the next field, and only the button sends.
 * @property {boolean} [stays] The page is left as it is.
 * @property {"primary" | "plain" | "danger"} [tone]
 * @property {Child} [beside] Further buttons.
 */

export const dropDraft = (/** @type {string} */ keep) => draft(`form ${keep}`, Object).reset();

/** @param {HTMLFormElement} node @returns {Control[]} */
const controls = (node) => [.../** @type {NodeListOf<Control>} */ (node.querySelectorAll("input, textarea, select"))];

/** The browser's own complaints would be in the browser's language. @param {HTMLFormElement} node */
function validate(node) {
  const blank = (/** @type {Control} */ each) => each.validity.valueMissing || (each.required && !each.value.trim());
  const faulty = controls(node).find((each) => each.willValidate && (blank(each) || !each.validity.valid));
  if (!faulty) return;
  faulty.focus();
  const label = faulty.type === "radio" ? faulty.closest("fieldset")?.firstChild : faulty.labels?.[0];
  const field = label?.textContent;
  if (faulty.validity.tooShort) throw new Refusal(t("field-short", { field, least: faulty.getAttribute("minlength") }));
  throw new Refusal(t(blank(faulty) ? "field-required" : "field-invalid", { field }));
}

/** @param {KeyboardEvent} event @param {HTMLFormElement} node */
function nextOnEnter(event, node) {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || event.target.type === "file") return;
  event.preventDefault();
  const shown = controls(node).filter((each) => each.checkVisibility());
  shown[shown.indexOf(event.target) + 1]?.focus();
}

/** @param {Form} options @param {Child[]} children */
export function form({ label, submit, keep, long, stays, tone = "primary", beside }, ...children) {
  const sender = h(`button.button.${tone}`, { onclick: (event) => event.detail > 1 && event.preventDefault() }, label);
  const problem = h("div.outcome");
  const kept = keep ? draft(`form ${keep}`, () => /** @type {Values} */ ({})) : null;

  async function send() {
    fill(problem);
    try {
      validate(node);
      const sent = new FormData(node);
      const values = Object.fromEntries([...sent].map(([name, value]) => [name, String(value).replaceAll("\r", "")]));
      const from = location.hash;
      const next = await submit(values, sent);
      kept?.reset();
      node.closest("dialog")?.close();
      if (stays) return;
      // Someone who has moved on meanwhile is not pulled back.
      await (typeof next === "string" && from === location.hash ? go(next) : refresh());
    } catch (error) {
      fill(problem, notice("problem", explained(error)));
    }
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(sender, send);
  }

  const node = h(
    "form",
    { novalidate: true, "data-key": keep, onsubmit },
    children,
    h("div.submit", problem, h("div.row", sender, beside)),
  );
  if (long) node.addEventListener("keydown", (event) => nextOnEnter(event, node));
  for (const control of controls(node)) {
    if (kept && control.name && !["password", "file"].includes(control.type)) bound(control, kept.value, kept.save);
  }
  return node;
}

/** A form in a dialog. Cancel drops what was typed; Escape and a reload keep it. @param {string} title @param {Form} options @param {Child[]} children */
export function ask(title, options, ...children) {
  function cancel() {
    if (options.keep) dropDraft(options.keep);
    dialog.close();
  }
  const id = newId();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-labelledby": id, onclose: () => dialog.remove() },
    h("h2", { id }, title),
    form({ ...options, beside: button(t("cancel"), cancel) }, children),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Erasure cannot be undone, so the name of what goes must be typed.
 * @param {string} title
 * @param {string} explanation
 * @param {string} name
 * @param {() => Promise<unknown>} erase
 */
export function askToErase(title, explanation, name, erase) {
  /** @param {Values} values */
  function submit({ typed }) {
    if (typed.trim() !== name) throw new Refusal(t("erase-differs"));
    return erase();
  }
  ask(
    title,
    { label: t("erase"), submit, tone: "danger" },
    notice("warning", explanation),
    field(t("erase-type", { name }), input("typed", { required: true })),
  );
}

/** Only what differs from what the form was given, so that it undoes no one else's change. @param {Values} values @param {Values} given */
export const changedOnly = (values, given) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== (given[name] ?? "")));
