// Headings, panels, tables and notices: what pages are laid out with.
import { explained, Refusal } from "../base/api.js";
import { byId, h } from "../base/dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} title
 * @param {{above?: Child, below?: Child, badges?: Child, actions?: Child}} parts
 */
export const heading = (title, { above, below, badges, actions } = {}) =>
  h(
    "div.heading",
    h("div", above && h("p.above", above), h("div.row", h("h1", title), badges), below && h("p.muted", below)),
    h("div.row", actions),
  );

/** @param {string | {title: string, actions: Child}} head @param {Child[]} children */
export function panel(head, ...children) {
  const { title, actions } = typeof head === "string" ? { title: head, actions: null } : head;
  return h("section.panel", h("div.panel-head", h("h2", title), actions && h("div.row", actions)), children);
}

/** @param {string} title @param {boolean} open @param {Child[]} children */
export const folded = (title, open, ...children) =>
  h("details", { open }, h("summary", title), h("div.stack", children));

/** @param {string} text @param {Child} [action] What the reader might do about it. */
export const empty = (text, action) => h("div.empty", h("p", text), action && h("div.row", action));

/** @param {Child} text @param {string} tone */
export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);

/** @param {"info" | "warning" | "problem" | "done"} tone @param {Child[]} children */
export const notice = (tone, ...children) =>
  h(
    `div.notice.${tone}`,
    { role: tone === "problem" && "alert" },
    icon(tone === "problem" ? "warning" : tone),
    h("div", children),
  );

/** Named values, without those that are empty. @param {[string, Child][]} pairs */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map(([name, value]) => value && h("div", h("dt", name), h("dd", value))),
  );

/** On a phone each row becomes a card, whose cells carry their column's name. @param {string[]} header @param {Child[][]} rows */
export function table(header, rows) {
  const names = header.map((name) => (name ? h("th", { scope: "col" }, name) : h("td")));
  const row = (/** @type {Child[]} */ cells) =>
    h(
      "tr",
      cells.map((cell, place) => h("td", { "data-label": header[place] || null }, cell)),
    );
  return h("table.listing", h("thead", h("tr", names)), h("tbody", rows.map(row)));
}

/**
 * A part of a page that may be refused, as for a mistyped filter. The rest of the page stays usable.
 * @param {() => Promise<Child>} draw
 */
export async function attempt(draw) {
  try {
    return await draw();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return notice("problem", explained(error));
  }
}

/** A passing notice in the corner. @param {string} text @param {"done" | "problem"} tone @param {Child} [action] */
export function toast(text, tone = "done", action = null) {
  const shown = h("div.toast", notice(tone, text), action);
  byId("notices").querySelector(".toast")?.remove();
  byId("notices").append(shown);
  setTimeout(() => shown.remove(), tone === "problem" || action ? 12_000 : 3000);
}
