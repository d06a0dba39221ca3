// A subject's own fields, and what is done to a whole record: renaming, merging, closing and erasing.
import { get, multipart, send } from "../../base/api.js";
import { h } from "../../base/dom.js";
import { address, refresh } from "../../base/router.js";
import { may } from "../../base/session.js";
import { day, t } from "../../base/words.js";
import { collectionField } from "../../parts/collections.js";
import { button, field, input, suggesting } from "../../parts/controls.js";
import { ask, askToErase } from "../../parts/forms.js";
import { facts, notice, panel, toast } from "../../parts/layout.js";
import {
  brief,
  otherFields,
  PARTICULARS,
  particularLabel,
  particularsFields,
  particularTexts,
  particularValues,
  subjectAddress,
} from "../../parts/subjects.js";
import { editable } from "./editing.js";

/** @typedef {Schemas["Subject"]} Subject */

/** Keeps a register's own fields apart from the form's. */
const FIELD = "field ";

/** @param {Subject} subject @param {string[]} collections */
export function recordPanel(subject, collections) {
  const others = otherFields(subject);
  const texts = particularTexts(subject);

  /** @param {Values} changed @param {number} version */
  function save({ collection, retain_until, new_name, new_value, ...rest }, version) {
    const fields = Object.fromEntries(Object.entries(rest).map(([name, value]) => [name.replace(FIELD, ""), value]));
    if (new_value) fields[new_name ?? ""] = new_value;
    return send("patch", "subject", { id: subject.name }, { collection, retain_until, fields, version });
  }

  /** @param {Values} values */
  const fields = (values) => [
    suggesting(t("collection"), input("collection", { value: values.collection, required: true }), collections),
    h("div.fields", particularsFields(values)),
    field(t("subject-keep-until"), input("retain_until", { type: "date", value: values.retain_until })),
    others.map(([name, value]) => field(name, input(FIELD + name, { value }))),
    h(
      "div.fields",
      field(t("subject-new-field"), input("new_name")),
      field(t("subject-new-value"), input("new_value")),
    ),
  ];

  /** @type {[string, Child][]} */
  const stated = PARTICULARS.map((name) => [particularLabel(name), texts[name]]);
  return panel(
    t("subject-details"),
    editable({
      name: `record ${subject.reference}`,
      version: subject.version,
      values: {
        collection: subject.collection,
        retain_until: subject.retain_until ?? "",
        ...particularValues(subject.particulars),
        ...Object.fromEntries(others.map(([name, value]) => [FIELD + name, value.replaceAll("\n", "")])),
      },
      shown: facts([
        [t("collection"), subject.collection],
        [t("status"), t(`status-${subject.status}`)],
        ...stated,
        [t("subject-keep-until"), subject.retain_until && day(subject.retain_until)],
        ...others,
      ]),
      fields,
      save,
    }),
  );
}

/** @param {Subject} subject @param {string[]} collections */
export function askSearch({ name, reference }, collections) {
  /** @param {Values} values */
  async function submit(values) {
    const result = await send("post", "search", {}, multipart({ ...values, subject: name }));
    return address(`results/${/** @type {Schemas["SearchResult"]} */ (result).search}`);
  }
  ask(
    t("subject-search"),
    { label: t("search-go"), submit, keep: `search for ${reference}` },
    h("p", t("subject-search-means")),
    field(t("case"), input("case", { required: true, maxlength: 500 })),
    collectionField(collections),
  );
}

/** @param {Subject} subject */
function askRename({ name }) {
  /** @param {Values} values */
  async function submit({ id }) {
    await send("post", "subject/rename", { id: name }, { id });
    return subjectAddress(id.trim());
  }
  const newId = field(t("subject-new-id"), input("id", { required: true, value: name }), t("subject-rename-means"));
  ask(t("subject-rename"), { label: t("subject-rename"), submit }, newId);
}

/**
 * Asks for another subject's id, and shows that record before anything is done to it: a slip would reach a stranger's.
 * @param {string} title
 * @param {string} explanation
 * @param {(other: Subject) => Promise<unknown>} act
 */
export function askForOther(title, explanation, act) {
  /** @param {Values} values */
  async function submit({ id }) {
    const other = await get("subject", { id });
    async function confirmed() {
      await act(other);
      toast(t("saved"));
    }
    ask(title, { label: title, submit: confirmed }, brief(other, h("h3", other.name)), notice("info", explanation));
  }
  ask(title, { label: t("subject-look-up"), submit }, field(t("subject-other-id"), input("id", { required: true })));
}

/** @param {Subject} subject */
export function upkeepPanel(subject) {
  const { name: id, status, version } = subject;
  /** @param {() => Promise<unknown>} change */
  const saving = (change) => async () => {
    await change();
    toast(t("saved"));
    await refresh();
  };
  const flip = saving(() =>
    send("patch", "subject", { id }, { status: status === "open" ? "closed" : "open", version }),
  );
  const merge = () =>
    askForOther(t("subject-merge"), t("subject-merge-means", { id }), (other) =>
      send("post", "subject/merge", { id }, { id: other.name }),
    );
  async function erase() {
    await send("delete", "subject", { id });
    history.replaceState(null, "", address("gallery"));
  }
  const merged = (/** @type {string} */ other) =>
    h(
      "li.row.apart",
      t("subject-merged", { other }),
      button(
        t("subject-unmerge"),
        saving(() => send("post", "subject/unmerge", { id: other })),
        { tone: "quiet" },
      ),
    );
  const confirmErase = () => askToErase(t("subject-erase"), t("subject-erase-means"), id, erase);
  return panel(
    t("subject-upkeep"),
    subject.merged.length > 0 && h("ul", subject.merged.map(merged)),
    h(
      "div.row",
      button(t("subject-rename"), () => askRename(subject)),
      button(t("subject-merge"), merge),
      button(t(status === "open" ? "subject-close" : "subject-reopen"), flip),
      may("administrator") && button(t("subject-erase"), confirmErase, { tone: "danger" }),
    ),
    h("small", t("subject-close-means")),
  );
}
