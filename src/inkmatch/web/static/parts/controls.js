// Buttons, links and fields.
import { h, newId, set } from "../base/dom.js";
import { icon } from "./icons.js";

/** @typedef {{tone?: "primary" | "plain" | "quiet" | "danger", icon?: import("./icons.js").Icon} & Attributes} Look */

/** Runs `work` with the control marked as busy, unless it is busy already. @param {Element} control @param {() => unknown} work */
export async function whileBusy(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  set(control, { "aria-busy": "true" });
  try {
    await work();
  } finally {
    set(control, { "aria-busy": false });
  }
}

/**
 * A double click counts once: by its second half, another record's button may lie under the pointer.
 * `repeats` is for a button that is meant to be pressed quickly.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Look & {repeats?: boolean}} look
 */
export function button(label, action, { tone = "plain", icon: name, repeats, ...attributes } = {}) {
  const node = h(`button.button.${tone}`, { type: "button", ...attributes }, name && icon(name), label);
  return set(node, { onclick: (event) => (repeats || event.detail < 2) && whileBusy(node, action) });
}

/** @param {Child} label @param {string} href @param {Look} look */
export const linkButton = (label, href, { tone = "plain", icon: name, ...attributes } = {}) =>
  h(`a.button.${tone}`, { href, ...attributes }, name && icon(name), label);

/** @param {string} label @param {Control} control @param {Child} [hint] */
export function field(label, control, hint) {
  const id = newId();
  set(control, { id, "aria-describedby": hint ? `${id}-hint` : null });
  return h(
    "div.field",
    h("label", { for: id, class: control.required && "required" }, label),
    control,
    hint && h("small", { id: `${id}-hint` }, hint),
  );
}

/** @param {string} name @param {Attributes} attributes */
export const input = (name, attributes = {}) => h("input", { name, autocomplete: "off", ...attributes });

/** Browsers may send what they spell-check to their maker. @param {string} name @param {Attributes & {value?: string}} attributes */
export const textArea = (name, { value, ...attributes } = {}) =>
  h("textarea", { name, rows: 3, spellcheck: "false", ...attributes }, value);

/** @param {string} name @param {string[][]} options Values and their labels. @param {string | null} [chosen] */
export const select = (name, options, chosen) =>
  h(
    "select",
    { name },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** @param {string} name @param {string} label @param {Attributes} attributes */
export const check = (name, label, attributes = {}) =>
  h("label.check", input(name, { type: "checkbox", ...attributes }), label);

/** One of a few, each with a line that explains it. @param {string} legend @param {string} name @param {string[][]} options Value, label and explanation. */
export const choices = (legend, name, options, chosen = "") =>
  h(
    "fieldset.choices",
    h("legend", legend),
    options.map(([value, label, explanation]) =>
      h(
        "label.choice",
        input(name, { type: "radio", value, required: true, checked: value === chosen }),
        h("span", h("b", label), explanation && h("small", explanation)),
      ),
    ),
  );

/** A field that offers values and takes any other. @param {string} label @param {HTMLInputElement} control @param {string[]} offered @param {string} [hint] */
export function suggesting(label, control, offered, hint) {
  const options = offered.map((value) => h("option", { value }));
  const list = h("datalist", { id: newId() }, options);
  const node = field(label, set(control, { list: list.id }), hint);
  node.append(list);
  return node;
}

/**
 * Ties a control to the value of its name in an object, such as part of a draft.
 * @template {Control} Bound
 * @param {Bound} control
 * @param {Values} values
 * @param {() => void} changed
 */
export function bound(control, values, changed) {
  const ticked = control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type) ? control : null;
  if (Object.hasOwn(values, control.name)) {
    if (ticked) ticked.checked = values[control.name] === ticked.value;
    else control.value = values[control.name];
  }
  control.addEventListener("input", () => {
    values[control.name] = !ticked || ticked.checked ? control.value : "";
    changed();
  });
  return control;
}

/** Links that choose what a page lists. @param {string} label @param {{label: string, href: string, current: boolean, count?: string}[]} entries */
export const tabs = (label, entries) =>
  h(
    "nav.tabs",
    { "aria-label": label },
    entries.map(({ label, href, current, count }) =>
      h("a", { href, "aria-current": current && "true" }, label, count && [" ", h("span.count", count)]),
    ),
  );
