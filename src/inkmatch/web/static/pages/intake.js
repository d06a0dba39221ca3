// A new record for one body or one missing person.
import { multipart, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { draft } from "../base/drafts.js";
import { refresh } from "../base/router.js";
import { t } from "../base/words.js";
import { collectionNames } from "../parts/collections.js";
import { button, field, input, suggesting } from "../parts/controls.js";
import { onPastedFiles } from "../parts/files.js";
import { dropDraft, form } from "../parts/forms.js";
import { heading, panel } from "../parts/layout.js";
import { announce, photoFields, photoPicker } from "../parts/photos.js";
import { describedTattoos } from "../parts/reading.js";
import { particularsFields, subjectAddress } from "../parts/subjects.js";

/** @type {Page} */
export async function intakePage({ signal }) {
  const collections = await collectionNames().catch(() => []);
  const photos = draft("intake photos", () => /** @type {import("../parts/photos.js").ChosenPhoto[]} */ ([]));
  const picker = photoPicker(photos.value, photos.save, t("intake-no-box"));
  onPastedFiles(signal, picker.add);

  /** @param {Values} values */
  async function submit(values) {
    const report = await send("post", "subjects", {}, multipart({ ...values, ...photoFields(photos.value) }));
    photos.reset();
    announce(report, t("intake-added"));
    return subjectAddress(report.added?.[0] ?? values.id);
  }

  function startAgain() {
    photos.reset();
    dropDraft("intake");
    return refresh();
  }

  return [
    heading(t("menu-intake"), { below: t("intake-intro"), actions: button(t("start-again"), startAgain) }),
    form(
      { label: t("intake-save"), submit, keep: "intake", long: true },
      panel(
        t("record"),
        h(
          "div.columns",
          field(t("id"), input("id", { required: true, maxlength: 500, autofocus: true }), t("intake-id-hint")),
          suggesting(
            t("collection"),
            input("collection", { required: true }),
            collections,
            t("intake-collection-hint"),
          ),
        ),
        h("div.fields", particularsFields({})),
        h("small", t("intake-particulars-hint")),
      ),
      h("div.columns", panel(t("tattoos"), describedTattoos()), panel(t("photos"), picker.node)),
    ),
  ];
}
