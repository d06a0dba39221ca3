// Builds elements. Text only ever becomes text nodes, so nothing that a user typed can become markup.
import { t } from "./language.js";

const SVG = new Set(["svg", "g", "rect", "circle", "path", "image", "title", "text"]);

export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  node.classList.add(...classes);
  if (attributes?.constructor !== Object) children.unshift(attributes);
  else set(node, attributes);
  return fill(node, children);
}

export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), guarded(value));
    else if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(9).filter((child) => child || child === 0));
  return node;
}

let timer;
export function toast(text, kind = "error") {
  const box = fill(set(document.getElementById("toast"), { hidden: false, class: kind }), text);
  clearTimeout(timer);
  timer = setTimeout(() => (box.hidden = true), kind === "error" ? 9000 : 2500);
}

export const guarded = (handler) => async (event) => {
  try {
    await handler(event);
  } catch (error) {
    toast(error.message);
  }
};

export const button = (label, onclick, kind = "quiet") => h(`button.${kind}`, { type: "button", onclick }, t(label));
export const field = (label, control, hint) =>
  h("label.field", h("span", t(label)), control, hint && h("small", t(hint)));
export const input = (name, attributes = {}) => h("input", { name, autocomplete: "off", ...attributes });
export const check = (name, label, attributes) =>
  h("label.check", input(name, { type: "checkbox", ...attributes }), t(label));
export const panel = (title, ...children) => h("section.panel", h("h2", t(title)), children);
export const empty = (text) => h("p.empty", t(text));
export const heading = (title, ...actions) => h("div.heading", h("h1", title), h("div.row", actions));
export const when = (time) =>
  new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

export const select = (name, options, chosen) =>
  h(
    "select",
    { name },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export const table = (header, rows) =>
  h(
    "table",
    h(
      "thead",
      h(
        "tr",
        header.map((name) => h("th", t(name))),
      ),
    ),
    h(
      "tbody",
      rows.map((row) =>
        h(
          "tr",
          row.map((cell) => h("td", cell)),
        ),
      ),
    ),
  );

// A form whose button shows that it is working, and whose error stays beside it.
export function form(label, submit, ...children) {
  const [go, problem] = [h("button.primary", t(label)), h("p.problem", { role: "alert" })];
  async function onsubmit(event) {
    event.preventDefault();
    fill(problem);
    set(go, { disabled: true, "aria-busy": "true" });
    try {
      await submit(Object.fromEntries(new FormData(event.target)), event.target);
    } catch (error) {
      fill(problem, error.message);
    } finally {
      set(go, { disabled: false, "aria-busy": false });
    }
  }
  return h("form", { onsubmit }, children, h("div.submit", go, problem));
}
