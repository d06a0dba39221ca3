// The search page. What has been entered is kept in memory until the next "Start again".
import { collections, redraw, send } from "./api.js";
import { bodyMap } from "./body.js";
import { boxEditor } from "./boxes.js";
import { button, field, fill, form, guarded, h, heading, input, panel, select } from "./dom.js";
import { t } from "./language.js";
import { discreet } from "./pictures.js";
import { drawing, sketchPad } from "./sketchpad.js";

const newTattoo = () => ({ photos: [], strokes: [], places: new Set(), words: {}, files: {} });
const draft = { tattoos: [newTattoo()], words: {} };
const QUESTIONS = [
  ["motif", "What did it show?"],
  ["colours", "Which colours did it have?"],
  ["around", "Was there anything around it?"],
];

function bound(control, words) {
  control.value = words[control.name] ?? control.value;
  control.addEventListener("input", () => (words[control.name] = control.value));
  return control;
}

function photos(tattoo) {
  const list = h("div.photos");
  function draw() {
    const card = (photo) =>
      h(
        "figure",
        !photo.preview
          ? h("p.empty", { "aria-busy": "true" }, t("Finding tattoos"))
          : !discreet() && boxEditor(photo.preview, photo.size, photo.boxes),
        h(
          "figcaption.row",
          h("span", discreet() ? t("Photo") : photo.file.name),
          button("Remove", () => drop(photo)),
        ),
        photo.preview &&
          !discreet() &&
          h(
            "small",
            t(
              photo.boxes.length
                ? "Drag to move, resize or draw a box. Arrows move it, Shift resizes, Delete removes."
                : "No tattoo was detected. Draw a box, or the photo is searched whole.",
            ),
          ),
      );
    fill(list, tattoo.photos.map(card));
  }
  function drop(photo) {
    tattoo.photos = tattoo.photos.filter((each) => each !== photo);
    draw();
  }
  async function addOne(file) {
    const [photo, body] = [{ file, boxes: [] }, new FormData()];
    tattoo.photos.push(photo);
    draw();
    body.append("photo", file);
    try {
      const { tattoos, size, preview } = await send("POST", "detect", body);
      Object.assign(photo, {
        size,
        preview,
        boxes: tattoos.map(({ box }) => box),
        detected: JSON.stringify(tattoos.map(({ box }) => box)),
      });
      draw();
    } catch (error) {
      drop(photo);
      throw error;
    }
  }
  tattoo.add = (files) => Promise.all([...files].map(addOne));
  function ondrop(event) {
    event.preventDefault();
    return tattoo.add(event.dataTransfer.files);
  }
  const chooser = h("input", { type: "file", multiple: true, onchange: (event) => tattoo.add(event.target.files) });
  draw();
  return [
    h(
      "label.drop",
      { ondragover: (event) => event.preventDefault(), ondrop },
      chooser,
      t("Drop, paste or choose photos"),
    ),
    list,
  ];
}

function fileField(label, tattoo, name) {
  const chooser = h("input", { type: "file", onchange: (event) => (tattoo.files[name] = event.target.files[0]) });
  const kept = new DataTransfer();
  if (tattoo.files[name]) kept.items.add(tattoo.files[name]);
  chooser.files = kept.files;
  return field(label, chooser);
}

function tattooPanel(tattoo, place) {
  const text = (name, attributes) => bound(input(name, attributes), tattoo.words);
  const guided = h(
    "details",
    { open: QUESTIONS.some(([name]) => tattoo.words[name]) },
    h("summary", t("Interview a witness")),
    h("small", t("Use their own words. Then ask about lettering and the place.")),
    QUESTIONS.map(([name, question]) => field(question, text(name))),
  );
  function remove() {
    draft.tattoos.splice(place, 1);
    redraw();
  }
  return h(
    "div.tattoo",
    { onfocusin: () => (draft.current = tattoo) },
    draft.tattoos.length > 1 && h("div.heading", h("h2", t("Tattoo {0}", place + 1)), button("Remove", remove)),
    h(
      "div.evidence",
      panel("Photos", photos(tattoo)),
      panel(
        "Words",
        field("Description", bound(h("textarea", { name: "text", rows: 4 }), tattoo.words), "In English or Spanish."),
        field("Lettering", text("lettering"), "A name, a word or a date, even in part."),
        guided,
      ),
      panel(
        "Sketch",
        sketchPad(tattoo.strokes),
        fileField("Or a sketch on paper", tattoo, "sketch"),
        !discreet() && fileField("Face sketch", tattoo, "face_sketch"),
      ),
      panel("Place on the body", bodyMap(tattoo.places)),
    ),
  );
}

async function search(values) {
  const body = new FormData();
  const upload = (file) => (file ? (body.append("file", file), body.getAll("file").length - 1) : null);
  const tattoos = [];
  for (const { photos, strokes, places, words, files } of draft.tattoos) {
    if (files.sketch && strokes.length) throw new Error(t("Use either the pad or a sketch on paper."));
    tattoos.push({
      photos: photos.map(({ file }) => upload(file)),
      // Boxes left as they were found are detected again, so that the record says who drew them.
      boxes: photos.map(({ boxes, detected }) => (JSON.stringify(boxes) === detected ? [] : boxes)),
      sketch: upload(strokes.length ? await drawing(strokes) : files.sketch),
      face_sketch: upload(files.face_sketch),
      text: ["text", ...QUESTIONS.map(([name]) => name)]
        .map((name) => words[name]?.trim())
        .filter(Boolean)
        .join(", "),
      lettering: words.lettering ?? "",
      location: [...places],
    });
  }
  body.append("tattoos", JSON.stringify(tattoos));
  for (const name of ["case", "collection", "where"]) if (values[name]) body.append(name, values[name]);
  location.hash = `#/results/${(await send("POST", "search", body)).search}`;
}

export async function searchPage({ signal }) {
  const onpaste = (event) =>
    event.clipboardData.files.length &&
    (draft.tattoos.includes(draft.current) ? draft.current : draft.tattoos[0]).add(event.clipboardData.files);
  document.addEventListener("paste", guarded(onpaste), { signal });
  function restart(tattoos) {
    draft.tattoos = tattoos;
    redraw();
  }
  const options = h(
    "div.options",
    field("Case reference", bound(input("case", { required: true, pattern: ".*\\S.*", maxlength: 500 }), draft.words)),
    field("Collection", bound(select("collection", [["", t("All")], ...(await collections())]), draft.words)),
    field("Filter", bound(input("where", { placeholder: "class=PLANT" }), draft.words)),
  );
  return [
    heading(
      t("Search"),
      button("Add another tattoo", () => restart([...draft.tattoos, newTattoo()])),
      button("Start again", () => restart([newTattoo()])),
    ),
    form("Search", search, options, draft.tattoos.map(tattooPanel)),
  ];
}
