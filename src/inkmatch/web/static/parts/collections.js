// Choosing a collection.
import { get } from "../base/api.js";
import { t } from "../base/words.js";
import { field, select } from "./controls.js";

export const collectionNames = () => get("collections");

/** @param {string[]} names */
export const asOptions = (names) => names.map((name) => [name, name]);

/**
 * One collection or all. The chosen one is offered even if it is gone, so that the field never hides a limit.
 * @param {string[]} names
 * @param {string} [chosen]
 * @param {(control: Control) => Control} bind
 */
export function collectionField(names, chosen, bind = (control) => control) {
  const offered = asOptions([...new Set([...names, chosen ?? ""])].filter(Boolean));
  return field(t("collection"), bind(select("collection", [["", t("all-collections")], ...offered], chosen)));
}
