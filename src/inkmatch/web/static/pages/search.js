// The search form. It is a draft until "Start again", so a search can be refined and run again.
import { multipart, Refusal, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { address, refresh } from "../base/router.js";
import { discreet } from "../base/session.js";
import { t } from "../base/words.js";
import { bodyMap } from "../parts/body.js";
import { collectionField, collectionNames } from "../parts/collections.js";
import { bound, button, field, input, textArea } from "../parts/controls.js";
import { fileList, onPastedFiles } from "../parts/files.js";
import { form } from "../parts/forms.js";
import { folded, heading, notice, panel, toast } from "../parts/layout.js";
import { givenBoxes, photoPicker } from "../parts/photos.js";
import { isBlank, newTattoo, searchDraft } from "../parts/probe.js";
import { drawing, sketchPad } from "../parts/sketchpad.js";
import { conditions, PARTICULARS, particularsFields } from "../parts/subjects.js";

/** @typedef {import("../parts/probe.js").ProbeTattoo} ProbeTattoo */

const QUESTIONS = ["motif", "colours", "around"];

/** @param {ProbeTattoo} tattoo @param {() => void} save */
function wordFields({ words }, save) {
  const answer = (/** @type {string} */ name) => field(t(`search-ask-${name}`), bound(input(name), words, save));
  const begun = QUESTIONS.some((name) => words[name]);
  return [
    field(t("description"), bound(textArea("text"), words, save), t("search-description-hint")),
    field(t("lettering"), bound(input("lettering"), words, save), t("search-lettering-hint")),
    folded(t("search-interview"), begun, h("small", t("search-interview-hint")), QUESTIONS.map(answer)),
  ];
}

/** @param {ProbeTattoo} tattoo @param {() => void} save */
function sketchFields({ strokes, sketch, faceSketch }, save) {
  const single = { multiple: false, named: !discreet() };
  return [
    sketchPad(strokes, save),
    fileList(t("search-paper-sketch"), sketch, save, single),
    !discreet() && fileList(t("face-sketch"), faceSketch, save, single),
  ];
}

/** @param {ProbeTattoo[]} tattoos @param {() => void} save @param {AbortSignal} signal */
function tattooPanels(tattoos, save, signal) {
  const pickers = tattoos.map(({ photos }) => photoPicker(photos, save, t("search-whole")));
  // A paste goes to the tattoo that was last worked on, or added.
  let current = tattoos.length - 1;
  onPastedFiles(signal, (files) => pickers[current].add(files));
  /** @param {string} title @param {Child} content */
  const part = (title, content) => h("div.stack", h("h3", title), content);

  return tattoos.map((tattoo, place) => {
    function remove() {
      tattoos.splice(place, 1);
      save();
      return refresh();
    }
    const actions = tattoos.length > 1 && button(t("search-remove-tattoo"), remove, { tone: "quiet" });
    const node = panel(
      { title: t("tattoo-numbered", { number: place + 1 }), actions },
      h(
        "div.probe",
        part(t("photos"), pickers[place].node),
        part(t("search-words"), wordFields(tattoo, save)),
        part(t("sketch"), sketchFields(tattoo, save)),
        part(t("search-place"), bodyMap(tattoo.places, save)),
      ),
    );
    node.dataset.key = `tattoo ${place}`;
    for (const name of ["focusin", "pointerdown"]) {
      node.addEventListener(name, () => {
        current = place;
      });
    }
    return node;
  });
}

/** @param {ProbeTattoo} tattoo @param {File[]} files Each file is added here, and named by its place. */
async function asked({ photos, strokes, sketch, faceSketch, places, words }, files) {
  if (sketch.length && strokes.length) throw new Refusal(t("search-two-sketches"));
  const upload = (/** @type {File | undefined} */ file) => (file ? files.push(file) - 1 : null);
  const answers = ["text", ...QUESTIONS].map((name) => words[name]?.trim());
  return {
    photos: photos.map(({ file }) => upload(file)),
    boxes: photos.map(givenBoxes),
    sketch: upload(strokes.length ? await drawing(strokes) : sketch[0]),
    face_sketch: upload(faceSketch[0]),
    text: answers.filter(Boolean).join(", "),
    lettering: words.lettering ?? "",
    location: places,
  };
}

/** @param {ReturnType<typeof searchDraft>["value"]} probe */
async function search({ tattoos, options }) {
  /** @type {File[]} */
  const file = [];
  const described = [];
  for (const tattoo of tattoos) if (!isBlank(tattoo)) described.push(await asked(tattoo, file));
  const body = multipart({ ...options, where: conditions(options.where), file, tattoos: JSON.stringify(described) });
  const result = /** @type {Schemas["SearchResult"]} */ (await send("post", "search", {}, body));
  return address(`results/${result.search}`);
}

/** Discreet mode asks only for a case that is missing, and says that there are limits without naming them. @param {Values} options @param {() => void} save @param {string[]} collections */
function scope(options, save, collections) {
  const own = (/** @type {Control} */ control) => bound(control, options, save);
  const reference = field(t("case"), own(input("case", { required: true, maxlength: 500 })));
  if (discreet()) {
    const limited = options.collection || options.where;
    return [!options.case?.trim() && h("div.panel", reference), limited && notice("info", t("search-limited"))];
  }
  const about = PARTICULARS.some((name) => options[name]);
  return h(
    "div.panel",
    h(
      "div.fields",
      reference,
      field(t("search-subject"), own(input("subject", { placeholder: t("search-subject-example") }))),
      collectionField(collections, options.collection, own),
      field(t("filter"), own(input("where", { placeholder: t("filter-example") }))),
    ),
    options.subject && h("small", t("search-subject-hint")),
    folded(t("search-person"), about, h("div.fields", particularsFields({}, own)), h("small", t("search-person-hint"))),
  );
}

/** @type {Page} */
export async function searchPage({ signal }) {
  // The form must stay usable while the network is cut.
  const collections = await collectionNames().catch(() => []);
  const { value: probe, save, reset } = searchDraft();

  async function addTattoo() {
    probe.tattoos.push(newTattoo());
    save();
    await refresh();
    const added = document.querySelector(`[data-key="tattoo ${probe.tattoos.length - 1}"] textarea`);
    /** @type {HTMLElement | null} */ (added)?.focus();
  }

  /** @param {typeof probe | null} next */
  function replace(next) {
    reset(next);
    return refresh();
  }

  async function startAgain() {
    await replace(null);
    toast(
      t("search-cleared"),
      "done",
      button(t("undo"), () => replace(probe)),
    );
  }

  const beside = button(t("search-add-tattoo"), addTattoo, { icon: "add" });
  return [
    heading(t("menu-search"), { below: t("search-intro"), actions: button(t("start-again"), startAgain) }),
    form(
      { label: t("search-go"), submit: () => search(probe), long: true, beside },
      scope(probe.options, save, collections),
      tattooPanels(probe.tattoos, save, signal),
    ),
  ];
}
