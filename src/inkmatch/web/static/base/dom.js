// Builds elements. Text only ever becomes text nodes, so nothing that a user typed can become markup.

const SVG_TAGS = new Set(["svg", "g", "rect", "circle", "path", "image", "title", "text", "filter", "feColorMatrix"]);

/**
 * An element from "tag.class.class", its attributes if it has any, and its children.
 * @template {string} Spec
 * @param {Spec} spec
 * @param {Attributes | Child} [attributes]
 * @param {Child[]} children
 */
export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (attributes?.constructor === Object) set(node, /** @type {Attributes} */ (attributes));
  else children.unshift(/** @type {Child} */ (attributes));
  if (classes.length) node.classList.add(...classes);
  return /** @type {ElementOf<Spec>} */ (fill(node, children));
}

/**
 * Sets attributes, removes those that are false or missing, and takes "on..." for listeners.
 * @template {Element} Target
 * @param {Target} node
 * @param {Attributes} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  return node;
}

/** @param {Child} child @returns {(Node | string)[]} */
function flattened(child) {
  if (Array.isArray(child)) return child.flatMap(flattened);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/**
 * @template {Element} Target
 * @param {Target} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...flattened(children));
  return node;
}

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/** What tells a control from the others, in this drawing of a page and in the next. @param {Element} node */
const identity = (node) =>
  [
    node.closest("[data-key]")?.getAttribute("data-key"),
    node.tagName,
    node.getAttribute("name") ?? node.getAttribute("href") ?? node.getAttribute("aria-label") ?? node.textContent,
  ].join("|");

/**
 * Like `fill`, but the keyboard's focus, the caret and the open sections stay where they were.
 * @param {Element} node
 * @param {Child[]} children
 */
export function refill(node, ...children) {
  const all = (/** @type {string} */ selector) => [...node.querySelectorAll(selector)];
  const focused = document.activeElement;
  const alike = () => all(FOCUSABLE).filter((each) => focused && identity(each) === wanted);
  const wanted = focused && node.contains(focused) ? identity(focused) : null;
  const place = focused ? alike().indexOf(focused) : -1;
  const opened = new Set(all("details[open] > summary").map(identity));
  fill(node, children);
  for (const summary of all("summary")) {
    if (opened.has(identity(summary))) summary.parentElement?.setAttribute("open", "");
  }
  const heir = /** @type {HTMLInputElement | undefined} */ (alike()[place]);
  heir?.focus({ preventScroll: true });
  const { selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (focused ?? {});
  if (typeof selectionStart === "number") heir?.setSelectionRange(selectionStart, selectionEnd);
}

/**
 * A part of a page that can draw itself again: `draw` is given the function that does so.
 * @param {string} spec
 * @param {(redraw: () => void) => Child} draw
 */
export function region(spec, draw) {
  const node = h(spec);
  const redraw = () => refill(node, draw(redraw));
  return fill(node, draw(redraw));
}

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

let lastId = 0;
export const newId = () => `part-${++lastId}`;
