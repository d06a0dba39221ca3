// What is written of a subject's tattoos, and how it was read.
import { send } from "../../base/api.js";
import { h } from "../../base/dom.js";
import { may } from "../../base/session.js";
import { t } from "../../base/words.js";
import { button, field, input, textArea } from "../../parts/controls.js";
import { inBrief, writtenWords } from "../../parts/evidence.js";
import { ask } from "../../parts/forms.js";
import { facts, panel, toast } from "../../parts/layout.js";
import { describedTattoos } from "../../parts/reading.js";
import { editable } from "./editing.js";
import { askForOther } from "./record.js";

/** @param {Schemas["Subject"]} subject @param {Schemas["Tattoo"]} tattoo @param {Child} actions */
export function tattooWords({ version, tattoo_fields }, { id, notes }, actions) {
  const { description, lettering, location } = notes;
  return editable({
    name: `tattoo ${id}`,
    version,
    values: { description, lettering, location },
    shown: [
      writtenWords(notes) || h("p.muted", t("subject-no-words")),
      facts([
        [t("reading-motif"), notes.motif !== description && notes.motif],
        [t("reading-colours"), notes.colours],
        ...Object.entries(tattoo_fields[id] ?? {}),
      ]),
    ],
    fields: (values) => [
      field(t("description"), textArea("description", { value: values.description, rows: 2 })),
      h(
        "div.fields",
        field(t("lettering"), textArea("lettering", { value: values.lettering, rows: 1 })),
        field(t("place"), input("location", { value: values.location }), t("subject-place-hint")),
      ),
    ],
    save: (changed, version) => send("patch", "tattoos/{tattoo}", { tattoo: id }, { ...changed, version }),
    actions,
  });
}

/** @param {Schemas["Subject"]} subject */
function askWords({ name, reference }) {
  /** @param {Values} values */
  async function submit(values) {
    await send("post", "subject/words", { id: name }, values);
    toast(t("saved"));
  }
  ask(
    t("subject-add-words"),
    { label: t("add"), submit, keep: `words for ${reference}` },
    describedTattoos({ required: true }),
  );
}

/** The tattoos that are on record without a photo. @param {Schemas["Subject"]} subject */
export function wordsPanel(subject) {
  /** @param {Schemas["Tattoo"]} tattoo */
  function statement(tattoo) {
    const submit = () => send("delete", "tattoos/{tattoo}/words", { tattoo: tattoo.id, version: subject.version });
    const withdraw = () =>
      ask(
        t("subject-withdraw"),
        { label: t("remove"), submit, tone: "danger" },
        h("p.in-words", inBrief(tattoo.notes)),
        h("p", t("subject-withdraw-means")),
      );
    const move = () =>
      askForOther(
        t("subject-move-words"),
        t("subject-move-words-means", { words: inBrief(tattoo.notes) }),
        ({ name }) => send("post", "tattoos/{tattoo}/words/move", { tattoo: tattoo.id }, { id: name }),
      );
    const actions = [
      button(t("subject-move-words"), move, { tone: "quiet" }),
      button(t("remove"), withdraw, { tone: "quiet" }),
    ];
    return h("div.statement", tattooWords(subject, tattoo, actions));
  }
  const written = subject.tattoos.filter(({ photo }) => !photo);
  const actions = may("examiner") && button(t("subject-add-words"), () => askWords(subject), { icon: "add" });
  return panel(
    { title: t("subject-words"), actions },
    subject.cells.length > 0 && h("div.in-words", facts([[t("as-written"), subject.cells.join("\n")]])),
    written.length ? written.map(statement) : h("p.muted", t("none-on-record")),
  );
}
