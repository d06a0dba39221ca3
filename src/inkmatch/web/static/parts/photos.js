// Photos that are about to be searched with or enrolled, each with the boxes of its tattoos.
import { explained, multipart, send } from "../base/api.js";
import { h, refill } from "../base/dom.js";
import { discreet } from "../base/session.js";
import { t } from "../base/words.js";
import { boxEditor } from "./boxes.js";
import { button } from "./controls.js";
import { dropZone } from "./files.js";
import { notice, toast } from "./layout.js";

/**
 * @typedef {object} ChosenPhoto
 * @property {File} file
 * @property {Box[]} [boxes]
 * @property {{preview: string, size: number[], boxes: Box[], pages: number}} [found] What the detector made of it.
 */

/**
 * The boxes to send. None asks the server to detect them, so that the record says who drew each.
 * A photo whose boxes were all removed is given whole, or they would be detected again.
 * @param {ChosenPhoto} photo
 */
export function givenBoxes({ boxes = [], found }) {
  if (!found) return boxes;
  if (JSON.stringify(boxes) === JSON.stringify(found.boxes)) return [];
  return boxes.length ? boxes : [[0, 0, ...found.size]];
}

/** The fields of an upload for a record. @param {ChosenPhoto[]} photos */
export const photoFields = (photos) => ({
  photo: photos.map(({ file }) => file),
  // Null says that the photo shows no tattoo, whatever the detector finds.
  boxes: JSON.stringify(
    photos.map((photo) => (photo.found?.boxes.length && !photo.boxes?.length ? null : givenBoxes(photo))),
  ),
});

/** Says that photos were added, or what the reader should know of them. @param {Schemas["Enrolment"]} report @param {string} done */
export function announce({ refused = [], warnings = [], clashes = [] }, done) {
  const remarks = [
    ...[...refused, ...warnings].map(({ source, cause }) => `${source}: ${cause}.`),
    ...clashes.map(({ photo, also_held_by }) => t("photos-also-held", { photo, subject: also_held_by })),
  ];
  toast([done, ...remarks].join(" "), remarks.length ? "problem" : "done");
}

/** Requests under way, so that a page drawn again meanwhile waits for the same one. @type {WeakMap<ChosenPhoto, Promise<void>>} */
const detecting = new WeakMap();

/** @param {ChosenPhoto} photo */
async function detect(photo) {
  try {
    const { tattoos, size, preview, pages } = await send("post", "detect", {}, multipart({ photo: photo.file }));
    photo.found = { preview, size, pages, boxes: tattoos.map(({ box }) => box) };
    photo.boxes ??= structuredClone(photo.found.boxes);
  } finally {
    detecting.delete(photo);
  }
}

/**
 * @param {ChosenPhoto[]} photos Edited in place.
 * @param {() => void} changed
 * @param {string} withoutBox What becomes of a photo that has no box.
 */
export function photoPicker(photos, changed, withoutBox) {
  const list = h("div.chosen-photos");
  /** @type {Map<ChosenPhoto, string>} */
  const problems = new Map();
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** One at a time, since the server refuses a long queue. @param {ChosenPhoto} photo */
  function examine(photo) {
    problems.delete(photo);
    const request = detecting.get(photo) ?? queue.then(() => detect(photo));
    detecting.set(photo, request);
    queue = request.then(changed, (error) => problems.set(photo, explained(error))).then(draw);
    draw();
  }

  /** @param {ChosenPhoto} photo */
  function contents(photo) {
    const { found, boxes } = photo;
    const again = button(t("try-again"), () => examine(photo), { tone: "quiet" });
    if (problems.has(photo)) return notice("problem", discreet() ? t("photos-unread") : problems.get(photo), again);
    if (!found || !boxes) return h("p.waiting", t("photos-finding"));
    if (discreet()) return null;
    // A box would be applied to every page alike.
    const firstPage = h("div.thumb", h("img", { src: found.preview, alt: "" }));
    if (found.pages > 1) return [firstPage, h("small", t("photos-pages", { count: found.pages }))];
    const hint = h("small", { "aria-live": "polite" });
    function explain() {
      hint.textContent = boxes?.length ? t("boxes-hint") : withoutBox;
    }
    explain();
    const edited = () => {
      explain();
      changed();
    };
    return [boxEditor({ href: found.preview, size: found.size, boxes, changed: edited }), hint];
  }

  /** @param {ChosenPhoto} photo @param {number} place */
  function card(photo, place) {
    const name = discreet() ? t("photos-numbered", { number: place + 1 }) : photo.file.name;
    function remove() {
      photos.splice(photos.indexOf(photo), 1);
      changed();
      draw();
    }
    const look = { "aria-label": t("remove-named", { name }) };
    const remover = button("", remove, { tone: "quiet", icon: "close", ...look });
    return h("figure", h("figcaption", h("span", name), remover), contents(photo));
  }

  const draw = () => refill(list, photos.map(card));

  /** @param {File[]} files */
  function add(files) {
    for (const file of files) {
      const photo = { file };
      photos.push(photo);
      examine(photo);
    }
    changed();
  }

  photos.splice(0, photos.length, ...photos.filter(({ file }) => file));
  for (const photo of photos) if (!photo.found) examine(photo);
  draw();
  return { node: h("div.stack", dropZone(t("photos-drop"), add), list), add };
}
