// Each change to a subject, the newest first.
import { h } from "../../base/dom.js";
import { dotted, t, term, when } from "../../base/words.js";
import { table } from "../../parts/layout.js";
import { oldAndNew } from "../../parts/outcome.js";

/** @param {string} id @param {Schemas["Change"][]} changes */
export function historyTable(id, changes) {
  const tattoos = [...new Set(changes.map(({ tattoo }) => tattoo).filter(Boolean))];
  /** @param {Schemas["Change"]} change */
  function row({ time, author, source, register, record, tattoo, kind, what, old, new: value }) {
    const about = dotted(
      record !== id && record,
      tattoo && t("tattoo-numbered", { number: tattoos.indexOf(tattoo) + 1 }),
      kind.endsWith("photo") && what,
    );
    const shown = (/** @type {string} */ text) =>
      what === "status" || kind === "photo" ? term("status", text) : what === "sex" ? term("sex", text) : text;
    return [
      when(time),
      h("div.stack.tight", h("b", term("change", kind === "field" ? what : kind)), h("small", about)),
      oldAndNew(shown(old), shown(value)),
      h("div.stack.tight", h("span", author), h("small", dotted(term("history-source", source), register))),
    ];
  }
  return table([t("time"), t("history-what"), t("history-change"), t("history-who")], changes.toReversed().map(row));
}
