// A candidate's pairs of tattoos, as the comparison shows them.
import { h } from "../base/dom.js";
import { discreet } from "../base/session.js";
import { dotted, t } from "../base/words.js";
import { chart, findings, points, writtenWords } from "./evidence.js";
import { probeSource, tattooSource } from "./pictures.js";

/** @typedef {import("./comparison.js").Side} Side */
/** @typedef {Schemas["TattooPair"]} TattooPair */

/** Discreet mode shows only the ink within a box, so no point can be placed on it. @param {Box | null | undefined} box */
const placed = (box) => (discreet() ? null : box);

/** All the evidence that was given for one tattoo of a probe. @param {Schemas["KeptSearch"]} saved @param {TattooPair} pair @returns {Side} */
export function givenSide({ id, probes, summary }, pair) {
  const probe = probes[pair.probe];
  const { probe_photo: photo, probe_box: box, probe_page: page } = pair;
  const others = summary.probe_tattoos.filter(
    (each) =>
      each.probe === pair.probe &&
      !(each.photo === photo && `${each.box}` === `${box}` && (each.page ?? page) === page),
  );
  const parts = typeof photo === "number" ? [{ photo, box, page }, ...others] : others;
  /** @type {Side["pictures"]} */
  const pictures = parts.map((part, place) => ({
    label: t("photos-numbered", { number: place + 1 }),
    source: probeSource(id, probe.photos[part.photo], part),
    box: placed(part.box),
  }));
  if (probe.sketch) pictures.push({ label: t("sketch"), source: probeSource(id, probe.sketch, { drawn: true }) });
  if (probe.face_sketch && !discreet())
    pictures.push({ label: t("face-sketch"), source: probeSource(id, probe.face_sketch) });
  return { title: t("probe"), pictures, words: writtenWords({ ...probe, description: probe.text }) };
}

/**
 * A tattoo on record.
 * @param {string} title
 * @param {{tattoo?: number | null, box?: Box | null, words?: string, notes?: Schemas["Written"] | null}} seen As it was matched.
 * @param {Schemas["Subject"] | null} subject
 * @returns {Side}
 */
export function recordedSide(title, { tattoo, box, words, notes }, subject) {
  const present = subject?.tattoos.find(({ id }) => id === tattoo);
  const shown = box ?? (present?.photo && present.box);
  const pictures =
    tattoo && shown ? [{ label: t("photo"), source: tattooSource(tattoo, shown), box: placed(shown) }] : [];
  const written = writtenWords(notes ?? present?.notes ?? {}) || writtenWords({ description: words });
  return { title, pictures, words: !discreet() && written };
}

/**
 * @param {Schemas["KeptCandidate"]} candidate
 * @param {object} how
 * @param {(pair: TattooPair) => Side} how.probeSide
 * @param {Schemas["Subject"] | null} how.subject The candidate's record.
 * @param {(pair: number) => string} how.overlay
 */
export function pairsOf(candidate, { probeSide, subject, overlay }) {
  const all = discreet() ? [candidate] : [candidate, ...candidate.further];
  return all.map((pair, place) => {
    const { "further tattoos": _, conflicts: __, ...parts } = pair.evidence.parts;
    const own = Object.values(parts).reduce((sum, each) => sum + each, 0);
    const title = discreet() ? t("tattoo") : candidate.subject;
    const other = recordedSide(title, { ...pair, words: pair.evidence.words }, subject);
    return {
      label: dotted(t("compare-pair", { number: place + 1 }), points(own)),
      sides: /** @type {[Side, Side]} */ ([probeSide(pair), other]),
      matches: discreet() ? [] : pair.matches,
      alignment: discreet() ? null : pair.alignment,
      overlay: overlay(place),
      findings: !discreet() && [
        findings(pair),
        all.length > 1 &&
          Object.keys(parts).length > 1 &&
          h("div.stack.narrow", h("h3", t("compare-pair-points")), chart({ ...pair.evidence, parts })),
      ],
    };
  });
}

/** Whether discreet mode has anything of a candidate to show. @param {Schemas["KeptCandidate"]} candidate */
export const showsInk = ({ erased, photo, detected, evidence }) =>
  Boolean(!erased && photo && detected) && Object.keys(evidence.parts).join() !== "face";
