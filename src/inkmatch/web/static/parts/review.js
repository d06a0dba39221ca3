// Opinions on a pair. The server withholds the others' from anyone who may still give their own.
import { h } from "../base/dom.js";
import { draft } from "../base/drafts.js";
import { dotted, t, when } from "../base/words.js";
import { aidLabel } from "./aids.js";
import { choices, field, textArea } from "./controls.js";
import { form } from "./forms.js";
import { badge, notice, panel, toast } from "./layout.js";

/** @type {Record<string, string>} */
const TONES = { supported: "good", excluded: "bad", inconclusive: "plain" };

const verdictBadge = (/** @type {string} */ verdict) => badge(t(`verdict-${verdict}`), TONES[verdict]);

/** @param {Schemas["Opinion"]} opinion @param {Child} link */
const given = ({ examiner, time, verdict, note, aids }, link) =>
  h(
    "li",
    h("div.row", verdictBadge(verdict), h("small", dotted(examiner, when(time)))),
    note && h("p.written", note),
    aids.length > 0 && h("small", t("review-aids", { aids: aids.map(aidLabel).join(", ") })),
    link,
  );

/**
 * The panel, and the function by which the comparison beside it tells of the aids in use.
 * @param {object} review
 * @param {string} review.name Of the pair, for its draft.
 * @param {Schemas["Opinion"][]} review.opinions
 * @param {number} review.withheld
 * @param {boolean} review.open Whether the reader may give one.
 * @param {(opinion: Schemas["Opinion"]) => Child} [review.link] To what an opinion was given on.
 * @param {(opinion: {verdict: string, note: string, aids: string[]}) => Promise<unknown>} review.give
 */
export function reviewPanel({ name, opinions, withheld, open, give, link }) {
  const aids = draft(`aids ${name}`, () => /** @type {string[]} */ ([]));
  const listed = h("small");

  /** @param {string[]} names */
  function used(names) {
    for (const name of open ? names : []) {
      // A slider passes through many values; its last is kept.
      const [kind] = name.split(" ");
      const earlier = aids.value.findIndex((each) => each === name || (kind !== "channel" && each.startsWith(kind)));
      aids.value[earlier < 0 ? aids.value.length : earlier] = name;
      aids.save();
    }
    const labels = aids.value.map(aidLabel).join(", ");
    listed.textContent = labels && t("review-aids-so-far", { aids: labels });
  }

  /** @param {Values} values */
  async function submit({ verdict, note }) {
    await give({ verdict, note, aids: aids.value });
    aids.reset();
    toast(t("review-recorded"));
  }

  const verdicts = Object.keys(TONES).map((each) => [each, t(`verdict-${each}`), t(`verdict-${each}-means`)]);
  const node = panel(
    t("review-title"),
    opinions.length > 0 &&
      h(
        "ul.timeline",
        opinions.map((each) => given(each, link?.(each))),
      ),
    withheld > 0 && notice("info", t(open ? "review-withheld" : "review-unfinished", { count: withheld })),
    !open && !withheld && !opinions.length && h("p.muted", t("review-none")),
    open &&
      form(
        { label: t("review-record"), submit, keep: `opinion ${name}` },
        choices(t("review-yours"), "verdict", verdicts),
        field(t("review-note"), textArea("note"), t("review-final")),
        listed,
      ),
  );
  return { node, used };
}
