// The search form's draft, and how a saved search becomes one again.
import { fetchFile } from "../base/api.js";
import { draft } from "../base/drafts.js";

/**
 * @typedef {object} ProbeTattoo
 * @property {import("./photos.js").ChosenPhoto[]} photos
 * @property {import("./sketchpad.js").Stroke[]} strokes
 * @property {File[]} sketch
 * @property {File[]} faceSketch
 * @property {string[]} places
 * @property {Values} words
 */

/** @returns {ProbeTattoo} */
export const newTattoo = () => ({ photos: [], strokes: [], sketch: [], faceSketch: [], places: [], words: {} });

export const searchDraft = () =>
  draft("search", () => ({ tattoos: [newTattoo()], options: /** @type {Values} */ ({}) }));

/** @param {ProbeTattoo} tattoo */
export const isBlank = ({ words, ...lists }) =>
  Object.values(lists).every((list) => !list.length) && Object.values(words).every((text) => !text.trim());

/** Makes a saved search the form's draft, with its files, boxes and filters. @param {Schemas["KeptSearch"]} saved */
export async function reopen({ id, probes, summary, subject, case: reference }) {
  const file = (/** @type {Schemas["ProbeFile"]} */ { sha256, name }) =>
    fetchFile("searches/{search}/files/{sha256}/original", { search: id, sha256 }, { name });

  /** @param {Schemas["KeptProbe"]} probe @param {number} number @returns {Promise<ProbeTattoo>} */
  async function tattoo({ photos, sketch, face_sketch, text, lettering, location }, number) {
    const given = summary.probe_tattoos.filter((each) => each.probe === number && each.box_source === "given");
    /** @param {Schemas["ProbeFile"]} photo @param {number} place */
    async function chosen(photo, place) {
      // The pages of one file repeat its boxes.
      const boxes = new Map(given.filter((each) => each.photo === place).map(({ box }) => [box.join(), box]));
      return { file: await file(photo), boxes: boxes.size ? [...boxes.values()] : undefined };
    }
    return {
      photos: await Promise.all(photos.map(chosen)),
      strokes: [],
      sketch: sketch ? [await file(sketch)] : [],
      faceSketch: face_sketch ? [await file(face_sketch)] : [],
      places: location.split("; ").filter(Boolean),
      words: { text, lettering },
    };
  }

  const tattoos = probes.length ? await Promise.all(probes.map(tattoo)) : [newTattoo()];
  const { collection, where } = summary.filter;
  const limits = { collection: collection ?? "", where: where.map((pair) => pair.join("=")).join("; ") };
  searchDraft().reset({
    tattoos,
    options: { case: reference, subject: subject ?? "", ...limits, ...summary.particulars },
  });
}
