// A subject's photos, and the tattoos that are boxed in each.
import { multipart, Refusal, send, url } from "../../base/api.js";
import { h } from "../../base/dom.js";
import { draft } from "../../base/drafts.js";
import { may } from "../../base/session.js";
import { dotted, t } from "../../base/words.js";
import { boxEditor } from "../../parts/boxes.js";
import { button, field, textArea } from "../../parts/controls.js";
import { qualityText } from "../../parts/evidence.js";
import { onPastedFiles } from "../../parts/files.js";
import { ask } from "../../parts/forms.js";
import { facts, folded, panel, toast } from "../../parts/layout.js";
import { announce, photoFields, photoPicker } from "../../parts/photos.js";
import { picture, tattooSource } from "../../parts/pictures.js";
import { editable } from "./editing.js";
import { askForOther } from "./record.js";
import { tattooWords } from "./words.js";

/** @typedef {Schemas["Subject"]} Subject */
/** @typedef {Schemas["Tattoo"] & {photo: Schemas["Photo"]}} Pictured */

const wholePhoto = (/** @type {number} */ tattoo) =>
  url("tattoos/{tattoo}/picture", { tattoo, whole: true, size: 1200 });
/** @param {string} label @param {() => unknown} action */
const quiet = (label, action) => button(label, action, { tone: "quiet" });

/** @param {string} title @param {Pictured} tattoo @param {Box[]} boxes @param {(box: Box) => Promise<unknown>} save */
function askBox(title, { id, photo }, boxes, save) {
  async function submit() {
    if (!boxes.length) throw new Refusal(t("subject-draw-first"));
    await save(boxes[0]);
    toast(t("saved"));
  }
  const editor = boxEditor({ href: wholePhoto(id), size: photo.size, boxes, changed() {}, single: true });
  ask(title, { label: t("save"), submit }, editor, h("small", t("subject-box-hint")));
}

/** What a machine read or wrote. A caption can be corrected. @param {Subject} subject @param {number} tattoo */
const readings = ({ readings, version }, tattoo) =>
  Object.entries(readings[tattoo] ?? {}).map(([kind, reading]) => {
    const [text, prompt] = [String(reading.text ?? ""), Number(kind.split("/")[1])];
    if (!prompt) return facts([[t("subject-machine-lettering"), dotted(...text.split("\n"))]]);
    const label = t(reading.machine ? "subject-machine-caption" : "subject-corrected-caption", { prompt });
    const caption = editable({
      name: `caption ${tattoo} ${prompt}`,
      version,
      values: {},
      shown: h("p.written", text),
      fields: () => field(label, textArea("text", { value: text, required: true })),
      save: (changed) => send("put", "tattoos/{tattoo}/caption", { tattoo }, { ...changed, prompt }),
    });
    return folded(label, false, caption);
  });

/** @param {Subject} subject @param {Pictured} tattoo */
function boxed(subject, tattoo) {
  const { id, box, box_source: source, quality } = tattoo;
  const { version } = subject;
  const found = source !== "none";
  const moveTo = (/** @type {Box} */ to) => send("patch", "tattoos/{tattoo}", { tattoo: id }, { box: to, version });
  const label = t(found ? "subject-move-box" : "subject-draw-box");
  const submit = () => send("delete", "tattoos/{tattoo}", { tattoo: id, version });
  const remove = () =>
    ask(
      t("subject-not-tattoo"),
      { label: t("subject-not-tattoo"), submit, tone: "danger" },
      h("p", t("subject-not-tattoo-means")),
    );
  const actions = [
    quiet(label, () => askBox(label, tattoo, found && box ? [[...box]] : [], moveTo)),
    found && quiet(t("subject-not-tattoo"), remove),
  ];
  return h(
    "div.tattoo",
    picture(tattooSource(id), t("tattoo")),
    h(
      "div.stack",
      h("small", dotted(t(`subject-box-${source}`), found && quality && qualityText(quality))),
      readings(subject, id),
      tattooWords(subject, tattoo, actions),
    ),
  );
}

/** @param {Subject} subject @param {Pictured[]} tattoos Of one photo. */
function photoPanel(subject, tattoos) {
  const [first] = tattoos;
  const { id: photo, name } = first.photo;
  const addBox = (/** @type {Box} */ box) => send("post", "tattoos/{tattoo}/boxes", { tattoo: first.id }, { box });
  const move = () =>
    askForOther(t("subject-move-photo"), t("subject-move-photo-means", { name }), (other) =>
      send("post", "photos/{photo}/move", { photo }, { id: other.name }),
    );
  const submit = () => send("delete", "photos/{photo}", { photo });
  const remove = () =>
    ask(
      t("subject-remove-photo"),
      { label: t("remove"), submit, tone: "danger" },
      h("p", t("subject-remove-photo-means", { name })),
    );
  const actions = [
    h("a.button.quiet", { href: wholePhoto(first.id), target: "_blank" }, t("subject-whole-photo")),
    may("examiner") && [
      quiet(t("subject-another-box"), () => askBox(t("subject-another-box"), first, [], addBox)),
      quiet(t("subject-move-photo"), move),
      quiet(t("subject-remove-photo"), remove),
    ],
  ];
  const shown = tattoos.map((each) => boxed(subject, each));
  return h(
    "section.stack.photo",
    { "data-key": photo },
    h("div.panel-head", h("h3", name), h("div.row.actions", actions)),
    shown,
  );
}

/** @param {Subject} subject @param {File[]} pasted */
function askPhotos({ name, reference }, pasted = []) {
  const photos = draft(
    `photos for ${reference}`,
    () => /** @type {import("../../parts/photos.js").ChosenPhoto[]} */ ([]),
  );
  const picker = photoPicker(photos.value, photos.save, t("intake-no-box"));
  async function submit() {
    if (!photos.value.length) throw new Refusal(t("choose-files-first"));
    announce(await send("post", "subject/photos", { id: name }, multipart(photoFields(photos.value))), t("saved"));
    photos.reset();
  }
  picker.add(pasted);
  document.querySelector("dialog:has(.drop)")?.remove();
  ask(t("subject-add-photos"), { label: t("add"), submit }, picker.node);
}

/** @param {Subject} subject @param {AbortSignal} signal */
export function photoPanels(subject, signal) {
  const pictured = /** @type {Pictured[]} */ (subject.tattoos.filter(({ photo }) => photo));
  const ids = [...new Set(pictured.map(({ photo }) => photo.id))];
  const panels = ids.map((id) =>
    photoPanel(
      subject,
      pictured.filter(({ photo }) => photo.id === id),
    ),
  );
  if (may("examiner")) onPastedFiles(signal, (files) => askPhotos(subject, files));
  const actions = may("examiner") && button(t("subject-add-photos"), () => askPhotos(subject), { icon: "add" });
  return panel({ title: t("photos"), actions }, panels.length ? panels : h("p.muted", t("none-on-record")));
}
