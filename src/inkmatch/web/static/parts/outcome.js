// What an import or another job did, or would do: its counts and its lists.
import { h } from "../base/dom.js";
import { sentence, t, term, whole } from "../base/words.js";
import { folded, table } from "./layout.js";

const MOST_LINES = 200;
/** These are shown even when they are nought. */
const ALWAYS = ["added", "changed", "searched", "pairs"];

/** @param {string} old @param {string} value */
export const oldAndNew = (old, value) =>
  h(
    "span.written",
    old && [h("del", old), " → "],
    value ? h("ins", value) : h("span.muted", old ? t("change-nothing") : ""),
  );

/** @param {Record<string, number>} counts */
export function totals(counts) {
  const shown = Object.entries(counts).filter(([name, count]) => count || ALWAYS.includes(name));
  const items = shown.map(([name, count]) => h("li", sentence(term("count", name)), h("b", whole(count))));
  return items.length > 0 && h("ul.totals", items);
}

/** @param {Schemas["OutcomeLines"]} lines @param {Record<string, number>} counts */
export function outcomeLists(lines, counts) {
  /**
   * @template Line
   * @param {string} kind
   * @param {Line[] | null | undefined} all
   * @param {(lines: Line[]) => Child} draw
   */
  function list(kind, all, draw) {
    if (!all?.length) return null;
    const count = counts[kind] ?? all.length;
    const shown = all.slice(0, MOST_LINES);
    const cut = count > shown.length && h("small", t("import-first", { count: shown.length }));
    return folded(
      `${sentence(term("count", kind))} (${whole(count)})`,
      kind !== "added",
      cut,
      h("div.long", { tabindex: 0 }, draw(shown)),
    );
  }
  const remarks = (/** @type {Schemas["Refusal"][]} */ some) =>
    table(
      [t("import-where"), t("import-why")],
      some.map(({ source, cause }) => [source, sentence(cause)]),
    );
  const names = (/** @type {{subject: string}[]} */ some) => h("p", some.map(({ subject }) => subject).join(", "));
  return [
    list("refused", lines.refused, remarks),
    list("changed", lines.changed, (some) =>
      table(
        [t("id"), t("history-what"), t("history-change")],
        some.map((each) => [each.subject, term("change", each.what), oldAndNew(each.old, each.new)]),
      ),
    ),
    list("disagreements", lines.disagreements, (some) =>
      table(
        [t("id"), t("history-what"), t("import-register-says"), t("import-examiner-says")],
        some.map((each) => [
          each.subject,
          term("change", each.what),
          each.register,
          `${each.examiner} (${each.author})`,
        ]),
      ),
    ),
    list("no longer listed", lines.no_longer_listed, (some) => [h("small", t("import-kept")), names(some)]),
    list("held by another subject too", lines.clashes, (some) =>
      table(
        [t("id"), t("photo"), t("import-also")],
        some.map((each) => [each.subject, each.photo, each.also_held_by]),
      ),
    ),
    list("warnings", lines.warnings, remarks),
    list("added", lines.added, names),
  ];
}
