// Work on many records at once: standing watches, single cross-matches and batches of searches.
import { get, multipart, Refusal, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { draft } from "../base/drafts.js";
import { address, refresh } from "../base/router.js";
import { t } from "../base/words.js";
import { asOptions, collectionField, collectionNames } from "../parts/collections.js";
import { button, check, field, input, select } from "../parts/controls.js";
import { fileList } from "../parts/files.js";
import { form } from "../parts/forms.js";
import { heading, panel } from "../parts/layout.js";

/** @param {string[]} names */
function twoCollections(names) {
  if (!names.length) return h("p.muted", t("matching-no-collections"));
  return h(
    "div.fields",
    field(t("matching-probes"), select("probes", asOptions(names))),
    field(t("matching-against"), select("against", asOptions(names), names[1])),
  );
}

/** @param {"jobs/watch" | "jobs/crossmatch"} route @param {Values} values */
async function start(route, values) {
  if (!values.probes) throw new Refusal(t("matching-no-collections"));
  await send("post", route, {}, values);
  return address("jobs");
}

/** @param {Schemas["Watch"][]} watches @param {string[]} names */
function watchPanel(watches, names) {
  /** @param {Schemas["Watch"]} watch */
  function row(watch) {
    async function stop() {
      await send("delete", "watches", watch);
      await refresh();
    }
    return h("li.row.apart.in-words", h("b", t("matching-watch-of", watch)), button(t("matching-stop"), stop));
  }
  return panel(
    t("matching-watches"),
    h("p.muted", t("matching-watch-means")),
    watches.length > 0 && h("ul.stack", watches.map(row)),
    form(
      { label: t("matching-start"), submit: (values) => start("jobs/watch", values), keep: "watch" },
      twoCollections(names),
    ),
  );
}

/** @param {string[]} names */
const crossmatchPanel = (names) =>
  panel(
    t("matching-once"),
    h("p.muted", t("matching-once-means")),
    form(
      {
        label: t("matching-run"),
        submit: (values) => start("jobs/crossmatch", values),
        keep: "crossmatch",
        tone: "plain",
      },
      twoCollections(names),
      check("new", t("matching-only-new")),
    ),
  );

/** @param {string[]} names */
function batchPanel(names) {
  const files = draft("batch files", () => /** @type {File[]} */ ([]));
  /** @param {Values} values */
  async function submit(values) {
    if (!files.value.length) throw new Refusal(t("choose-files-first"));
    await send("post", "jobs/batch", {}, multipart({ ...values, file: files.value }));
    files.reset();
    return address("jobs");
  }
  return panel(
    t("matching-batch"),
    h("p.muted", t("matching-batch-means")),
    form(
      { label: t("matching-run-batch"), submit, keep: "batch", tone: "plain" },
      fileList(t("import-drop"), files.value, files.save),
      h("div.fields", field(t("case"), input("case", { required: true })), collectionField(names)),
      check("cropped", t("cropped")),
    ),
  );
}

/** @type {Page} */
export async function matchingPage() {
  const [names, watches] = await Promise.all([collectionNames(), get("watches")]);
  return [
    heading(t("menu-matching")),
    watchPanel(watches, names),
    h("div.columns", crossmatchPanel(names), batchPanel(names)),
  ];
}
