// One pair of subjects: both records, each pair of tattoos, the opinions and the decision.
import { download, get, send, url } from "../base/api.js";
import { h } from "../base/dom.js";
import { address, go } from "../base/router.js";
import { may } from "../base/session.js";
import { dotted, language, t, timeZone, when } from "../base/words.js";
import { comparison } from "../parts/comparison.js";
import { button, field, input, select } from "../parts/controls.js";
import { cautions, chart, grade, stateBadge } from "../parts/evidence.js";
import { ask } from "../parts/forms.js";
import { folded, heading, notice, panel, toast } from "../parts/layout.js";
import { askDecision, leadsCaution } from "../parts/leads.js";
import { givenSide, pairsOf, recordedSide } from "../parts/pairs.js";
import { reviewPanel } from "../parts/review.js";
import {
  closedBadge,
  otherFields,
  PARTICULARS,
  particularLabel,
  particularTexts,
  subjectLink,
  tattooList,
} from "../parts/subjects.js";

/** @typedef {Schemas["OpenedLead"]} Lead */
/** @typedef {{a: string, b: string}} Pair */

const CONFLICTS = { sex: "sex", age: "age", last_seen: "date", found: "date" };

/** @param {Lead} lead */
function recordsPanel({ probe, subject, candidate }) {
  const both = [probe, subject];
  const conflicting = (candidate?.evidence.conflicts ?? []).map(({ kind }) => kind);
  /** @param {string} name @param {(record: Schemas["Subject"]) => Child} value */
  function row(name, value, conflict = false) {
    const values = both.map(value);
    const cells = values.map((each) => h(conflict && each ? "td.conflict" : "td", each || "—"));
    return values.some(Boolean) && h("tr", h("th", { scope: "row" }, name), cells);
  }
  const head = both.map(({ name, status }) => h("th", { scope: "col" }, subjectLink(name), " ", closedBadge(status)));
  /** @param {Child[]} rows */
  const sideBySide = (...rows) => h("table.side-by-side", h("thead", h("tr", h("td"), head)), h("tbody", rows));
  const fieldNames = [...new Set(both.flatMap((each) => otherFields(each).map(([name]) => name)))];
  return panel(
    t("lead-records"),
    sideBySide(
      row(t("collection"), ({ collection }) => collection),
      PARTICULARS.map((name) =>
        row(particularLabel(name), (each) => particularTexts(each)[name], conflicting.includes(CONFLICTS[name])),
      ),
      row(t("as-written"), ({ cells }) => cells.length > 0 && h("p.written", cells.join("\n"))),
      row(t("tattoos"), (each) => tattooList(each)),
    ),
    fieldNames.length > 0 &&
      folded(t("other-fields"), false, sideBySide(fieldNames.map((name) => row(name, ({ fields }) => fields[name])))),
  );
}

/** @param {Lead} lead @param {Query} asked @param {(aids: string[]) => void} used @param {AbortSignal} signal */
async function tattooPairs({ probe, subject, candidate, search }, asked, used, signal) {
  if (!candidate) return null;
  // A search for the subject may have been made with evidence that is not on its record.
  const saved = search && !candidate.probe_tattoo ? await get("searches/{search}", { search }) : null;
  /** @param {Schemas["TattooPair"]} pair */
  const ownSide = ({ probe_tattoo, probe_box, evidence }) =>
    recordedSide(probe.name, { tattoo: probe_tattoo, box: probe_box, words: evidence.probe_words }, probe);
  const pairs = pairsOf(candidate, {
    probeSide: (pair) => (saved?.probes.length ? givenSide(saved, pair) : ownSide(pair)),
    subject,
    overlay: (pair) => url("lead/overlay", { ...asked, pair, size: 1100 }),
  });
  return panel(t("lead-pairs", { count: pairs.length }), comparison(pairs, used, signal));
}

/** @param {Lead} lead @param {Pair} pair */
function decisionPanel({ state, decisions }, pair) {
  const made = decisions.map((each) =>
    h(
      "li",
      h("div.row", stateBadge(each.state), h("small", dotted(each.author, when(each.time)))),
      h("p.written", each.reason),
    ),
  );
  const decided = state && !["open", "lapsed"].includes(state);
  return panel(
    t("decision-title"),
    made.length ? h("ul.timeline", made) : h("p.muted", t("decision-none")),
    may("examiner") &&
      h(
        "div.row",
        button(t(decided ? "decision-change" : "decision-make"), () => askDecision(pair, state)),
        decided && button(t("decision-open"), () => askDecision(pair, state, "open")),
      ),
  );
}

/** @param {Lead} lead @param {Pair} pair */
function askReport({ cases, withheld }, pair) {
  const languages = [
    ["en", "English"],
    ["es", "Español"],
  ];
  ask(
    t("lead-report"),
    {
      label: t("lead-download"),
      submit: (values) => download("lead/report", { ...pair, ...values, zone: timeZone() }),
    },
    h("p", t("lead-report-holds")),
    withheld > 0 && notice("warning", t("lead-report-withheld")),
    field(t("case"), input("case", { value: cases.join(", "), maxlength: 500 })),
    field(t("language"), select("language", languages, language())),
  );
}

/**
 * Opens the lead after this one in the list that it was opened from.
 * If a decision has taken it off that list, the next has moved up into its place.
 * @param {Pair} pair
 * @param {string} from
 * @param {number} place
 */
async function openNext({ a, b }, from, place) {
  const filters = Object.fromEntries(new URLSearchParams(from.split("?")[1]));
  if (from.startsWith("#/reviews")) filters.review ??= "awaiting";
  const { leads } = await get("leads", { ...filters, offset: place, limit: 2 });
  const step = leads.findIndex(({ probe, subject }) => ![probe, subject].every((name) => name === a || name === b));
  if (step < 0) return toast(t("lead-last"));
  await go(address("lead", { a: leads[step].probe, b: leads[step].subject, from, place: place + step }));
}

/** @type {Page} */
export async function leadPage({ values: { a, b, opinion, from, place }, signal }) {
  const lead = await get("lead", { a, b, opinion });
  const { candidate } = lead;
  const pair = { a: lead.probe.name, b: lead.subject.name };
  const review = reviewPanel({
    name: JSON.stringify([pair.a, pair.b].sort()),
    opinions: lead.opinions,
    withheld: lead.withheld,
    open: lead.may_review && !opinion,
    give: (given) => send("post", "lead/opinions", pair, given),
    link: ({ id }) =>
      String(id) !== opinion &&
      h("small", h("a", { href: address("lead", { ...pair, opinion: id, from, place }) }, t("lead-as-it-was"))),
  });
  const list = from?.startsWith("#/reviews") ? "reviews" : "inbox";
  const present = h("a", { href: address("lead", { ...pair, from, place }) }, t("lead-as-it-is"));
  const evidence = candidate
    ? [h("div.row", grade(lead)), chart(candidate.evidence), cautions(candidate)]
    : h("p.muted", t("lead-no-evidence"));
  return [
    heading(t("lead-title", pair), {
      above: h("a", { href: from?.startsWith(`#/${list}`) ? from : address(list) }, t(`menu-${list}`)),
      badges: lead.state && stateBadge(lead.state),
      actions: [
        may("examiner") && button(t("lead-report"), () => askReport(lead, pair), { icon: "download" }),
        place && button(t("lead-next"), () => openNext(pair, from, Number(place)), { icon: "next" }),
      ],
    }),
    opinion ? notice("warning", t("lead-earlier"), " ", present) : leadsCaution(),
    h(
      "div.with-aside",
      h("div.stack", recordsPanel(lead), await tattooPairs(lead, { a, b, opinion }, review.used, signal)),
      h("div.stack", panel(t("evidence-title"), evidence), review.node, !opinion && decisionPanel(lead, pair)),
    ),
  ];
}
