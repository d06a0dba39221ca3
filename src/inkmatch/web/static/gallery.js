// Browsing the gallery, and correcting one subject.
import { collections, get, may, query, redraw, send } from "./api.js";
import { boxEditor } from "./boxes.js";
import { button, check, empty, field, form, h, heading, input, panel, select, table, toast } from "./dom.js";
import { t } from "./language.js";
import { discreet, tattooUrl, thumbnail } from "./pictures.js";
import { filters, pager, subjectLink } from "./results.js";

const PAGE = 24;

function card({ name, collection, tattoos }) {
  const found = tattoos.filter(({ photo, box_source }) => photo && !photo.face && box_source !== "none");
  if (discreet()) return found.map(({ id }) => h("article.card", thumbnail(id)));
  const cover = found[0] ?? tattoos.find(({ photo }) => photo);
  return h(
    "article.card",
    h(
      "a",
      { href: `#/subject${query({ id: name })}`, tabindex: -1 },
      cover ? thumbnail(cover.id, name) : h("div.thumb", h("span.missing", t("Described, no photo"))),
    ),
    h("h3", subjectLink(name)),
    h("small", `${collection} · ${t("tattoos: {0}", found.length + tattoos.filter(({ photo }) => !photo).length)}`),
    tattoos.some(({ box_source }) => box_source === "none") && h("span.badge.possible", t("no tattoo detected")),
  );
}

export async function galleryPage({ values }) {
  const [{ subjects }, names] = await Promise.all([get("subjects", { ...values, limit: PAGE }), collections()]);
  return [
    heading(t("Gallery")),
    !discreet() &&
      filters(
        "gallery",
        field("Subject", input("name", { value: values.name })),
        field("Collection", select("collection", [["", t("All")], ...names], values.collection)),
        field("Filter", input("where", { value: values.where, placeholder: "class=PLANT" })),
        check("undetected", "Needs a box", { checked: Boolean(values.undetected) }),
      ),
    subjects.length
      ? h("div.grid", subjects.map(card))
      : empty(names.length ? "No subject matches." : "The gallery is empty. Add photos under Uploads and jobs."),
    pager("gallery", values, PAGE, subjects.length),
  ];
}

async function changed(method, path, body, values) {
  await send(method, path, body, values);
  toast(t("Saved"), "done");
  redraw();
}

const editable = (content) => h("fieldset", { disabled: !may("examiner") }, content);
const facts = (fields) =>
  Object.keys(fields).length > 0 &&
  h("details", h("summary", t("Fields")), table(["Field", "Value"], Object.entries(fields)));

function reading(id, kind, { text, machine }) {
  const [name, prompt] = kind.split("/");
  if (!prompt) return h("p.said", h("small", t("Machine-read lettering")), text);
  const save = (values) => changed("PUT", `tattoos/${id}/caption`, { ...values, prompt: Number(prompt) });
  return h(
    "details",
    h("summary", `${t(name)} ${prompt} (${t(machine ? "machine-written" : "corrected")})`),
    form("Save", save, h("textarea", { name: "text", rows: 3, "aria-label": t(name) }, text)),
  );
}

function tattooPanel(subject, { id, photo, box, box_source, quality, notes }) {
  const boxes = photo && box_source !== "none" ? [[...box]] : [];
  const moved = () => (boxes.length && String(boxes[0]) !== String(box) ? boxes[0] : null);
  const typed = (values) => (values.box && values.box !== String(box) ? values.box.split(",").map(Number) : null);
  function save(values) {
    const texts = ["location", "description", "lettering"].filter(
      (name) => values[name].replaceAll("\r", "") !== notes[name],
    );
    return changed("PATCH", `tattoos/${id}`, {
      ...Object.fromEntries(texts.map((name) => [name, values[name]])),
      box: typed(values) ?? moved(),
    });
  }
  function add() {
    if (!moved()) throw new Error(t("Draw the other tattoo's box first."));
    return changed("POST", `tattoos/${id}/boxes`, { box: moved() });
  }
  const remove = () =>
    confirm(t("Remove this tattoo from the record? Its photo is kept.")) && changed("DELETE", `tattoos/${id}`);
  const state =
    photo &&
    (box_source === "none"
      ? t("No tattoo was detected. Draw a box if there is one.")
      : `${t("Quality")} ${quality.score.toFixed(2)}: ${quality.reasons.map((reason) => t(reason)).join(", ") || t("adequate")}`);
  return h(
    "section.panel.record",
    photo
      ? h(
          "figure",
          boxEditor(tattooUrl(id, { whole: true, size: 900 }), photo.size, boxes, true),
          h("figcaption", photo.name),
          h("small", state),
        )
      : h("div.thumb", h("span.missing", t("Described, no photo"))),
    editable([
      form(
        "Save",
        save,
        field("Place", input("location", { value: notes.location }), "In words or as an NCIC code."),
        field("Description", h("textarea", { name: "description", rows: 2 }, notes.description)),
        field("Lettering", h("textarea", { name: "lettering", rows: 1 }, notes.lettering)),
        photo &&
          field(
            "Box",
            input("box", { value: box_source === "none" ? "" : box, pattern: "\\d+,\\d+,\\d+,\\d+" }),
            "Drag on the photo, or type X1,Y1,X2,Y2.",
          ),
      ),
      h(
        "div.row",
        photo && box_source !== "none" && button("Save the box as another tattoo", add),
        box_source !== "none" && button("Not a tattoo", remove),
      ),
      Object.entries(subject.readings[id] ?? {}).map(([kind, value]) => reading(id, kind, value)),
      facts(subject.tattoo_fields[id] ?? {}),
    ]),
  );
}

export async function subjectPage({ values: { id } }) {
  const subject = await get("subject", { id });
  async function erase() {
    if (prompt(t("Erasing cannot be undone. Type the subject's id to go on: {0}", id)) !== id) return;
    await send("DELETE", "subject", null, { id });
    location.replace("#/gallery");
  }
  const fields = [
    field("Collection", input("collection", { value: subject.collection, required: true })),
    field("Keep until", input("retain_until", { type: "date", value: subject.retain_until })),
  ];
  return [
    heading(subject.name, may("administrator") && button("Erase subject", erase, "danger")),
    panel(
      "Record",
      h("div.filters", editable(form("Save", (values) => changed("PATCH", "subject", values, { id }), fields))),
      facts(subject.fields),
    ),
    h(
      "div.records",
      subject.tattoos.map((tattoo) => tattooPanel(subject, tattoo)),
    ),
  ];
}
