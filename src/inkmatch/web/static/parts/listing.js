// Filters and paging. Both live in the address, so that a reload, a link and the Back button keep them.
import { h } from "../base/dom.js";
import { address } from "../base/router.js";
import { t } from "../base/words.js";
import { linkButton } from "./controls.js";
import { form } from "./forms.js";

/** @param {string} path @param {Values} fixed Parameters that the filters leave alone. @param {Child[]} fields */
export function filters(path, fixed, ...fields) {
  const submit = (/** @type {Values} */ chosen) => address(path, { ...fixed, ...chosen });
  const beside = linkButton(t("clear-filters"), address(path, fixed), { tone: "quiet" });
  return h("div.filters", form({ label: t("apply-filters"), submit, tone: "plain", beside }, fields));
}

/**
 * @param {string} path
 * @param {Values} values
 * @param {{size: number, shown: number, total?: number}} page Without a total, a full page is taken to have a next.
 */
export function pager(path, values, { size, shown, total }) {
  const offset = Number(values.offset ?? 0);
  const to = (/** @type {number} */ start) => address(path, { ...values, offset: Math.max(0, start) || null });
  const range = { first: offset + 1, last: offset + shown, total };
  const more = total === undefined ? shown === size : offset + shown < total;
  return h(
    "div.pager",
    h("span.muted", shown > 0 && t(total === undefined ? "range" : "range-of", range)),
    h(
      "div.row",
      offset > 0 && linkButton(t("previous"), to(offset - size), { icon: "previous" }),
      more && linkButton(t("next"), to(offset + size), { icon: "next" }),
    ),
  );
}
