// Why a candidate or a lead came up: its strength, its points, and what agreed and what did not.
import { h } from "../base/dom.js";
import { decimal, dotted, named, sentence, t } from "../base/words.js";
import { placeName } from "./body.js";
import { icon } from "./icons.js";
import { badge, facts } from "./layout.js";

export const points = (/** @type {number} */ score) => t("points", { points: decimal(score) });

/** @param {{strength: string, score: number}} result */
export const grade = ({ strength, score }) => [badge(t(`strength-${strength}`), strength), h("span", points(score))];

/**
 * Each kind of evidence as a bar: to the right of zero for the pair, to the left against it.
 * @param {Schemas["Evidence"]} evidence
 * @param {number[]} others The points of charts beside it, which share its scale.
 */
export function chart({ parts = {} }, others = []) {
  const rows = Object.entries(parts)
    .filter(([, value]) => Math.abs(value) >= 0.05)
    .sort(([, a], [, b]) => b - a);
  const values = [...Object.values(parts), ...others];
  const [low, high] = [Math.min(0, ...values), Math.max(10, ...values)];
  const bar = (/** @type {number} */ value) =>
    h(
      "svg",
      { viewBox: `${low} 0 ${high - low} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
      h(value < 0 ? "rect.against" : "rect.for", { x: Math.min(0, value), width: Math.abs(value), height: 1 }),
    );
  return h(
    "ul.chart",
    { "aria-label": t("evidence-chart") },
    rows.map(([name, value]) => h("li", h("span", named("search-part", name)), bar(value), h("b", decimal(value)))),
  );
}

/** @param {"agrees" | "differs" | "conflicts"} tone @param {string} text */
function line(tone, text) {
  const mark = /** @type {const} */ ({ agrees: "done", differs: "close", conflicts: "warning" })[tone];
  return h(`li.${tone}`, icon(mark), h("span", sentence(text)));
}

/** @param {Schemas["TattooPair"]} pair */
export function agreements({ evidence, sentences }) {
  const { matched_points, mirrored, lettering_read, lettering_entered } = evidence;
  const ink = dotted(t("evidence-matched", { count: matched_points }), mirrored && t("evidence-mirrored"));
  return [
    matched_points ? ink : "",
    lettering_read && t("evidence-read", { text: lettering_read }),
    lettering_entered && !sentences.agreed.length ? t("evidence-transcribed", { text: lettering_entered }) : "",
    ...sentences.agreed,
  ].filter(Boolean);
}

/** @param {"agrees" | "differs" | "conflicts"} tone @param {string[]} texts */
export const lines = (tone, texts) =>
  texts.length > 0 &&
  h(
    "ul.findings",
    texts.map((text) => line(tone, text)),
  );

/** Sex, age and dates that do not fit, and why a strength is below its points. @param {Schemas["KeptCandidate"]} candidate */
export const cautions = ({ sentences, held }) => lines("conflicts", [...sentences.conflicts, ...held]);

/** What agreed in one pair of tattoos, beside what differed. @param {Schemas["TattooPair"]} pair */
export function findings(pair) {
  /** @param {string} title @param {Child} content */
  const list = (title, content) => content && h("div.stack", h("h3", title), content);
  const agreed = list(t("evidence-agreed"), lines("agrees", agreements(pair)));
  const differed = list(t("evidence-differed"), lines("differs", pair.sentences.differed));
  return (agreed || differed) && h("div.columns", agreed, differed);
}

/** What is written of a tattoo, or nothing. @param {{description?: string, lettering?: string, location?: string}} notes */
export const writtenWords = ({ description, lettering, location }) =>
  Boolean(description || lettering || location) &&
  facts([
    [t("description"), description],
    [t("lettering"), lettering],
    [t("place"), location && placeName(location)],
  ]);

/** The same on one line. @param {{description?: string, lettering?: string, location?: string}} notes */
export function inBrief({ description = "", lettering = "", location = "" }) {
  const adds = (/** @type {string} */ text) =>
    text.split(/[;\n] ?/).some((part) => !description.toLowerCase().includes(part.toLowerCase()));
  return dotted(description, adds(lettering) && `“${lettering}”`, adds(location) && placeName(location));
}

/** @type {Record<string, string>} */
const STATE_TONES = { open: "accent", identified: "good", excluded: "bad" };
export const stateBadge = (/** @type {string} */ state) => badge(t(`state-${state}`), STATE_TONES[state]);

/** @param {Schemas["Quality"]} quality */
export function qualityText({ score, reasons }) {
  const faults = reasons.map((reason) => named("photo-quality", reason)).join(", ");
  return t("evidence-quality", { score: decimal(score, 2), faults: faults || t("evidence-adequate") });
}
