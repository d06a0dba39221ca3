// Tables, folders and transactions: choose them, map the columns, see what would change, and only then enrol.
import { download, multipart, Refusal, send } from "../base/api.js";
import { fill, h, refill, set } from "../base/dom.js";
import { draft } from "../base/drafts.js";
import { address, refresh } from "../base/router.js";
import { dotted, t } from "../base/words.js";
import { collectionNames } from "../parts/collections.js";
import { bound, button, check, field, input, select, suggesting } from "../parts/controls.js";
import { fileList } from "../parts/files.js";
import { form } from "../parts/forms.js";
import { attempt, folded, heading, notice, panel } from "../parts/layout.js";
import { outcomeLists, totals } from "../parts/outcome.js";

/** @typedef {{files: File[], options: Values, map: Values}} Upload */

const TABLE = /\.(csv|tsv|txt|xlsx|xlsm|xls|ods)$/i;
const ENCODINGS = ["utf-8", "windows-1252", "cp850", "mac-roman", "utf-16"];

/** @param {Upload} upload @param {File[]} files */
const body = ({ options, map }, files) => multipart({ ...options, map: JSON.stringify(map), file: files });

/** @param {Schemas["Preview"]} sheet @param {string[]} columns @param {(header: string, column: string) => void} assign */
function sheetTable({ headers, columns: meant, rows }, columns, assign) {
  const options = [["", t("column-other")], ...columns.map((each) => [each, t(`column-${each.replace("_", "-")}`)])];
  const row = (/** @type {string} */ header, /** @type {number} */ place) => {
    const chooser = select(`column ${place}`, options, meant[place] ?? "");
    set(chooser, {
      "aria-label": t("import-read-as-named", { header }),
      onchange: () => assign(header, chooser.value),
    });
    const samples = rows.map((cells) => cells[place]).filter(Boolean);
    return (
      header &&
      h("tr", h("th", { scope: "row" }, header), h("td", chooser), h("td", h("p.clipped.muted", samples.join(" | "))))
    );
  };
  const names = [t("import-header"), t("import-read-as"), t("import-samples")].map((name) =>
    h("th", { scope: "col" }, name),
  );
  return h("table.listing.mapping", h("thead", h("tr", names)), h("tbody", headers.map(row)));
}

/** @param {Upload} upload @param {() => void} changed */
async function mapping(upload, changed) {
  const files = upload.files.filter(({ name }) => TABLE.test(name));
  if (!files.length) return null;
  /** A column has one header, so the one that had it is freed. @param {string} header @param {string} column */
  function assign(header, column) {
    for (const [other, held] of Object.entries(upload.map)) if (column && held === column) delete upload.map[other];
    upload.map[header] = column;
    changed();
  }
  async function sheets() {
    const { tables, columns } = await send("post", "import/columns", {}, body(upload, files));
    return tables.map(({ file, sheets }) =>
      sheets.map((sheet) => [
        h(
          "h3",
          dotted(file, sheets.length > 1 && sheet.sheet, t("import-rows", { count: sheet.count }), sheet.encoding),
        ),
        sheetTable(sheet, columns, assign),
      ]),
    );
  }
  return panel(t("import-columns"), await attempt(sheets));
}

/** @param {Values} options @param {string[]} collections @param {() => void} changed */
function optionFields(options, collections, changed) {
  /** @template {Control} Own @param {Own} control */
  const own = (control) => bound(control, options, changed);
  /** @param {string} name @param {string} label */
  function tick(name, label) {
    const node = check(name, label);
    own(/** @type {HTMLInputElement} */ (node.control));
    return node;
  }
  const encodings = [["", t("import-encoding-automatic")], ...ENCODINGS.map((each) => [each, each])];
  const { collection: _, ...rarer } = options;
  return [
    suggesting(t("collection"), own(input("collection")), collections, t("import-collection-hint")),
    folded(
      t("import-more"),
      Object.values(rarer).some(Boolean),
      h(
        "div.fields",
        field(t("import-register"), own(input("register")), t("import-register-hint")),
        field(t("import-subject"), own(input("subject")), t("import-subject-hint")),
        field(t("import-encoding"), own(select("encoding", encodings))),
      ),
      h(
        "div.stack.tight",
        tick("subject_from_folder", t("import-folders")),
        tick("add", t("import-add")),
        tick("cropped", t("cropped")),
        tick("faces", t("import-faces")),
      ),
    ),
  ];
}

/** @param {Upload} upload @param {Schemas["DryRun"]} plan @param {() => void} enrolled */
function planPanel(upload, { counts, lines }, enrolled) {
  async function submit() {
    await send("post", "jobs/enrol", {}, body(upload, upload.files));
    enrolled();
    return address("jobs");
  }
  const refused = () => download("import/refused", {}, body(upload, upload.files));
  const beside = counts.refused > 0 && button(t("import-download-refused"), refused, { icon: "download" });
  return panel(
    t("import-plan"),
    totals(counts),
    counts.added > 0 && !upload.options.collection && notice("warning", t("import-no-collection")),
    outcomeLists(lines, counts),
    notice("info", t("import-nothing-yet")),
    counts.subjects ? form({ label: t("import-enrol"), submit, beside }) : h("div.row", beside),
  );
}

/** @type {Page} */
export async function importPage() {
  const collections = await collectionNames();
  const {
    value: upload,
    save,
    reset,
  } = draft("import", () => /** @type {Upload} */ ({ files: [], options: {}, map: {} }));
  const columns = h("div.stack");
  const planned = h("div.stack", { tabindex: -1 });
  // An answer counts only if nothing was changed while it was awaited.
  let edition = 0;

  function changed() {
    edition += 1;
    save();
    fill(planned);
  }

  let mapped = 0;
  async function remap() {
    changed();
    const asked = ++mapped;
    const content = await mapping(upload, remap);
    if (asked === mapped) refill(columns, content);
  }

  function filesChanged() {
    if (!upload.files.some(({ name }) => TABLE.test(name))) upload.map = {};
    return remap();
  }

  async function preview() {
    if (!upload.files.length) throw new Refusal(t("choose-files-first"));
    const asked = edition;
    const plan = await send("post", "import/plan", {}, body(upload, upload.files));
    if (asked === edition) fill(planned, planPanel(upload, plan, reset)).focus();
  }

  function startAgain() {
    reset();
    return refresh();
  }

  const files = fileList(t("import-drop"), upload.files, filesChanged, { folders: true });
  const options = h("div.stack", optionFields(upload.options, collections, changed));
  options.querySelector("[name=encoding]")?.addEventListener("change", remap);
  await remap();
  return [
    heading(t("menu-import"), { below: t("import-intro"), actions: button(t("start-again"), startAgain) }),
    panel(t("files"), h("div.columns", h("div.stack", files, h("small", t("import-kinds"))), options)),
    columns,
    h("div.stack", form({ label: t("import-check"), submit: preview, stays: true })),
    planned,
  ];
}
