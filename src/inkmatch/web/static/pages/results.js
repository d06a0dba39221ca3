// One saved search: what was asked, and its candidates.
import { download, get } from "../base/api.js";
import { h } from "../base/dom.js";
import { address, go } from "../base/router.js";
import { discreet, may } from "../base/session.js";
import { dotted, t, term, timeZone, when } from "../base/words.js";
import { button } from "../parts/controls.js";
import {
  agreements,
  cautions,
  chart,
  grade,
  inBrief,
  lines,
  qualityText,
  stateBadge,
  writtenWords,
} from "../parts/evidence.js";
import { badge, empty, facts, heading, notice, panel } from "../parts/layout.js";
import { showsInk } from "../parts/pairs.js";
import { picture, probeSource, tattooSource } from "../parts/pictures.js";
import { reopen } from "../parts/probe.js";
import { closedBadge, particularLabel, subjectLink } from "../parts/subjects.js";

/** @typedef {Schemas["KeptSearch"]} Saved */

/** @param {Saved} saved @param {Schemas["KeptProbe"]} probe @param {number} number */
function probeTattoo({ id, summary, probes }, probe, number) {
  /** @param {import("../parts/pictures.js").Source} source @param {string} caption */
  const figure = (source, caption) => h("figure", picture(source, t("probe")), h("figcaption.caption", caption));
  const boxes = summary.probe_tattoos.filter((each) => each.probe === number);
  const pictures = [
    ...boxes.map((each) =>
      figure(probeSource(id, probe.photos[each.photo], each), discreet() ? "" : qualityText(each.quality)),
    ),
    probe.sketch && figure(probeSource(id, probe.sketch, { drawn: true }), t("sketch")),
    probe.face_sketch && !discreet() && figure(probeSource(id, probe.face_sketch), t("face-sketch")),
  ];
  return h(
    "div.stack",
    probes.length > 1 && h("h3", t("tattoo-numbered", { number: number + 1 })),
    pictures.some(Boolean) && h("div.strip.large", pictures),
    writtenWords({ ...probe, description: probe.text }),
  );
}

/** @param {Saved} saved */
function probePanel(saved) {
  const stated = Object.entries(saved.summary.particulars ?? {});
  return panel(
    t("results-asked"),
    saved.subject && !discreet() && facts([[t("search-subject"), subjectLink(saved.subject)]]),
    !saved.probes.length && h("p", t("results-own-tattoos")),
    saved.probes.map((probe, number) => probeTattoo(saved, probe, number)),
    !discreet() && facts(stated.map(([name, value]) => [particularLabel(name), term("sex", value)])),
  );
}

/** A limit is named, since the right record may lie outside it. @param {Saved} saved */
function limits({ summary: { filter } }) {
  const named = [
    filter.collection && t("results-in-collection", { collection: filter.collection }),
    ...filter.where.map((pair) => pair.join(" = ")),
    filter.without_subjects.length && t("results-without", { subjects: filter.without_subjects.join(", ") }),
  ].filter(Boolean);
  if (!named.length) return null;
  return notice("warning", discreet() ? t("search-limited") : t("results-limited", { limits: named.join("; ") }));
}

/** @param {Saved} saved @param {Schemas["KeptCandidate"]} candidate */
function entry(saved, candidate) {
  const { rank, subject, decision } = candidate;
  if (candidate.erased) return h("li.panel.muted", `${rank}. ${t("results-erased")}`);
  const given = (saved.opinions[rank]?.length ?? 0) + (saved.withheld[rank] ?? 0);
  const written = candidate.notes && inBrief(candidate.notes);
  return h(
    "li.panel.entry",
    candidate.photo && picture(tattooSource(candidate.tattoo, candidate.box), ""),
    h(
      "div.stack.tight",
      h(
        "div.row",
        h("h2", h("a.opens", { href: address(`compare/${saved.id}/${rank}`) }, `${rank}. ${subject}`)),
        h("small", candidate.collection),
        closedBadge(candidate.status),
        decision && decision.state !== "open" && stateBadge(decision.state),
        given > 0 && badge(t("review-count", { count: given })),
      ),
      written && h("p", written),
      candidate.strength !== "weak" && lines("agrees", agreements(candidate).slice(0, 2)),
      cautions(candidate),
    ),
    h(
      "div.stack",
      h("div.row", grade(candidate)),
      chart(
        candidate.evidence,
        saved.candidates.flatMap(({ evidence }) => Object.values(evidence.parts)),
      ),
    ),
  );
}

/** @param {Saved} saved */
function discreetResults(saved) {
  const card = (/** @type {Schemas["KeptCandidate"]} */ { rank, tattoo }) =>
    h(
      "li.panel.card",
      picture(tattooSource(tattoo), ""),
      h("h2", h("a", { href: address(`compare/${saved.id}/${rank}`) }, t("tattoo-numbered", { number: rank }))),
    );
  const cards = saved.candidates.filter(showsInk).map(card);
  return [
    heading(t("tattoos")),
    notice("info", t("discreet-caution")),
    limits(saved),
    h("div.with-aside", cards.length ? h("ul.cards", cards) : empty(t("results-no-pictures")), probePanel(saved)),
  ];
}

/** @type {Page} */
export async function resultsPage({ parts: [search] }) {
  const saved = await get("searches/{search}", { search });
  if (discreet()) return discreetResults(saved);
  async function change() {
    await reopen(saved);
    await go(address("search"));
  }
  const report = () => download("searches/{search}/report", { search, zone: timeZone() });
  const entries = saved.candidates.map((each) => entry(saved, each));
  const notes = saved.summary.notes.map((note) => h("p", note));
  return [
    heading(t("case-named", { name: saved.case }), {
      above: h("a", { href: address("cases", { name: saved.case }) }, t("results-all-of-case")),
      below: dotted(t("results-searched", { count: saved.summary.tattoos_searched }), when(saved.time), saved.actor),
      actions: may("examiner") && [
        button(t("results-change"), change, { icon: "edit" }),
        button(t("results-report"), report, { icon: "download" }),
      ],
    }),
    limits(saved),
    notice("info", notes),
    h("div.with-aside", entries.length ? h("ol.stack", entries) : empty(t("results-none")), probePanel(saved)),
  ];
}
