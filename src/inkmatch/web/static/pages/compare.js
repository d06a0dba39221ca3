// A candidate of a saved search beside the probe, and the examiner's opinion.
import { get, send, url } from "../base/api.js";
import { h } from "../base/dom.js";
import { address, go } from "../base/router.js";
import { discreet, may } from "../base/session.js";
import { dotted, t, when } from "../base/words.js";
import { comparison, isShortcut } from "../parts/comparison.js";
import { linkButton } from "../parts/controls.js";
import { cautions, chart, grade, stateBadge } from "../parts/evidence.js";
import { empty, heading, notice, panel } from "../parts/layout.js";
import { givenSide, pairsOf, recordedSide, showsInk } from "../parts/pairs.js";
import { reviewPanel } from "../parts/review.js";
import { closedBadge, particularsLine, subjectLink, tattooList } from "../parts/subjects.js";

/** @param {Schemas["KeptSearch"]} saved @param {Schemas["KeptCandidate"]} candidate @param {Schemas["Subject"]} subject */
function evidencePanel(saved, candidate, subject) {
  const { decision } = candidate;
  return panel(
    t("evidence-title"),
    h("div.row", h("h3", subjectLink(subject.name)), h("small", subject.collection), closedBadge(subject.status)),
    particularsLine(subject) && h("small", particularsLine(subject)),
    h("div.row", grade(candidate)),
    chart(candidate.evidence),
    cautions(candidate),
    decision && h("p", stateBadge(decision.state), " ", dotted(decision.reason, decision.author, when(decision.time))),
    saved.subject && linkButton(t("compare-open-lead"), address("lead", { a: saved.subject, b: subject.name })),
  );
}

/** Previous and next, by link and by arrow key. @param {number} search @param {{rank: number}[]} candidates @param {number} place @param {AbortSignal} signal */
function steps(search, candidates, place, signal) {
  const [previous, next] = [place - 1, place + 1].map(
    (each) => candidates[each] && address(`compare/${search}/${candidates[each].rank}`),
  );
  /** @param {KeyboardEvent} event */
  function step(event) {
    const target = isShortcut(event) && { ArrowLeft: previous, ArrowRight: next }[event.key];
    if (target) go(target);
  }
  document.addEventListener("keydown", step, { signal });
  return [
    previous && linkButton(t("previous"), previous, { icon: "previous", "aria-keyshortcuts": "ArrowLeft" }),
    next && linkButton(t("next"), next, { icon: "next", "aria-keyshortcuts": "ArrowRight" }),
  ];
}

/** @type {Page} */
export async function comparePage({ parts: [search, rank], signal }) {
  const saved = await get("searches/{search}", { search });
  const candidates = saved.candidates.filter((each) => (discreet() ? showsInk(each) : !each.erased));
  const place = candidates.findIndex((each) => each.rank === Number(rank));
  const above = h("a", { href: address(`results/${saved.id}`) }, t("compare-all"));
  if (place < 0) return [heading(t("compare-title"), { above }), empty(t("compare-hidden"))];
  const candidate = candidates[place];
  const subject = discreet() ? null : await get("subject", { id: candidate.subject });
  const owner =
    !discreet() && !saved.probes.length && saved.subject ? await get("subject", { id: saved.subject }) : null;

  /** @param {Schemas["TattooPair"]} pair */
  const ownSide = ({ probe_tattoo, probe_box, evidence }) =>
    recordedSide(
      owner?.name ?? t("probe"),
      { tattoo: probe_tattoo, box: probe_box, words: evidence.probe_words },
      owner,
    );
  const pairs = pairsOf(candidate, {
    probeSide: (pair) => (saved.probes.length ? givenSide(saved, pair) : ownSide(pair)),
    subject,
    overlay: (pair) => url("searches/{search}/candidates/{rank}/overlay", { search, rank, pair, size: 1100 }),
  });
  const actions = steps(saved.id, candidates, place, signal);
  if (!subject) {
    return [
      heading(t("tattoo-numbered", { number: candidate.rank }), { above, actions }),
      notice("info", t("discreet-caution")),
      h(
        "div.panel",
        comparison(pairs, () => {}, signal),
      ),
    ];
  }

  const opinions = saved.opinions[rank] ?? [];
  const review = reviewPanel({
    name: `${search} ${rank}`,
    opinions,
    withheld: saved.withheld[rank] ?? 0,
    open: may("examiner") && !opinions.some(({ own, time }) => own && time > saved.time),
    give: (opinion) => send("post", "searches/{search}/candidates/{rank}/opinions", { search, rank }, opinion),
  });
  const compared = [candidate, ...candidate.further].map(({ tattoo }) => tattoo);
  return [
    heading(t("compare-candidate", { rank: candidate.rank, count: saved.candidates.length }), {
      above: [above, " · ", t("case-named", { name: saved.case })],
      actions,
    }),
    h(
      "div.with-aside",
      h(
        "div.stack",
        panel(t("compare-title"), comparison(pairs, review.used, signal)),
        panel(t("compare-others"), tattooList(subject, compared)),
      ),
      h("div.stack", evidencePanel(saved, candidate, subject), review.node),
    ),
  ];
}
