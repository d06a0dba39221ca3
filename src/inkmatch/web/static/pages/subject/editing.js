// A part of a record that turns into its form. Several may be open at once, and each keeps its own draft.
import { Refusal } from "../../base/api.js";
import { h } from "../../base/dom.js";
import { draft } from "../../base/drafts.js";
import { refresh } from "../../base/router.js";
import { may } from "../../base/session.js";
import { t } from "../../base/words.js";
import { button } from "../../parts/controls.js";
import { changedOnly, dropDraft, form } from "../../parts/forms.js";
import { notice, toast } from "../../parts/layout.js";

/**
 * @param {object} part
 * @param {string} part.name Of its draft.
 * @param {number} part.version The subject's, now.
 * @param {Values} part.values What is on record.
 * @param {(changed: Values, version: number) => Promise<unknown>} part.save
 * @param {Child} part.shown
 * @param {(values: Values) => Child} part.fields
 * @param {Child} [part.actions] Beside the button that opens the form.
 */
export function editable({ name, version, values, save, shown, fields, actions }) {
  // The version is that at which the form was opened, so a draft from before a colleague's change is caught too.
  const editing = draft(`editing ${name}`, () => ({ since: /** @type {number | null} */ (null), stale: false }));
  // After a refusal the form is shown beside the record as it is now, and saving again replaces that.
  if (editing.value.stale && editing.value.since === null) {
    editing.value.since = version;
    editing.save();
  }
  const { since, stale } = editing.value;

  async function open() {
    editing.reset({ since: version, stale: false });
    await refresh();
    /** @type {HTMLElement | null} */ (
      document.querySelector(`[data-key="${CSS.escape(name)}"] :is(input, textarea)`)
    )?.focus();
  }

  function close() {
    editing.reset();
    dropDraft(name);
    return refresh();
  }

  /** @param {Values} typed */
  async function submit(typed) {
    try {
      await save(changedOnly(typed, values), since ?? version);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "subject-changed-meanwhile")) throw error;
      editing.reset({ since: null, stale: true });
      await refresh();
      throw error;
    }
    editing.reset();
    toast(t("saved"));
  }

  if (!may("examiner")) return shown;
  if (since === null) {
    const opener = button(t("edit"), open, { tone: "quiet", icon: "edit" });
    return h("div.stack", { "data-key": name }, shown, h("div.row.actions", opener, actions));
  }
  return h(
    "div.stack",
    stale && [notice("problem", t("subject-stale")), h("div.stack.in-words", shown)],
    form({ label: t("save"), submit, keep: name, beside: button(t("cancel"), close) }, fields(values)),
  );
}
