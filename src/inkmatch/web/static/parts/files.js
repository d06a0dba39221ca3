// Choosing files: by dialog, by dropping and by pasting.
import { h, region, set } from "../base/dom.js";
import { t } from "../base/words.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

const LISTED = 8;
const identity = (/** @type {File} */ file) => `${file.webkitRelativePath || file.name} ${file.size}`;

/** @param {string} label @param {(files: File[]) => unknown} take */
export function dropZone(label, take, { multiple = true, folder = false } = {}) {
  const chooser = h("input.unseen", { type: "file", multiple, webkitdirectory: folder });
  set(chooser, {
    onchange() {
      const files = [...(chooser.files ?? [])];
      // Otherwise choosing the same file again would be no change.
      chooser.value = "";
      return take(files);
    },
  });
  /** @param {DragEvent} event */
  function ondrop(event) {
    event.preventDefault();
    return take([...(event.dataTransfer?.files ?? [])].slice(0, multiple ? undefined : 1));
  }
  const zone = h(
    "label.drop",
    { ondragover: (event) => event.preventDefault(), ondrop },
    chooser,
    icon("upload"),
    label,
  );
  zone.classList.toggle("small", !multiple || folder);
  return zone;
}

/** @param {AbortSignal} signal @param {(files: File[]) => unknown} take */
export function onPastedFiles(signal, take) {
  /** @param {ClipboardEvent} event */
  function paste({ clipboardData }) {
    // Copied text can come with a picture of itself, as a spreadsheet's cells do.
    const typing = document.activeElement?.matches("textarea, input:not([type=file])");
    if (clipboardData?.files.length && !(typing && clipboardData.getData("text"))) take([...clipboardData.files]);
  }
  document.addEventListener("paste", paste, { signal });
}

/**
 * A drop zone with the list of what it was given.
 * @param {string} label
 * @param {File[]} files Edited in place.
 * @param {() => unknown} changed
 */
export function fileList(label, files, changed, { multiple = true, named = true, folders = false } = {}) {
  // Part of a list must not pass for all of it.
  if (!files.every(Boolean)) files.length = 0;
  return region("div.stack", (redraw) => {
    /** @param {File[]} next */
    function keep(next) {
      files.length = 0;
      for (const file of next) files.push(file);
      redraw();
      return changed();
    }
    /** @param {File[]} added */
    function take(added) {
      const names = new Set(added.map((file) => identity(file)));
      return keep([...files.filter((file) => multiple && !names.has(identity(file))), ...added]);
    }
    /** @param {File} file */
    function chip(file) {
      const name = named ? file.name : t("file");
      const remove = () => keep(files.filter((each) => each !== file));
      const look = { "aria-label": t("remove-named", { name }) };
      return h("li", h("span", name), button("", remove, { tone: "quiet", icon: "close", ...look }));
    }
    const more = files.length - LISTED;
    return [
      dropZone(label, take, { multiple }),
      folders && dropZone(t("files-folder"), take, { folder: true }),
      files.length > 0 && h("ul.chips", files.slice(0, LISTED).map(chip)),
      more > 0 &&
        h(
          "div.row",
          t("files-more", { count: more }),
          button(t("files-clear"), () => keep([])),
        ),
    ];
  });
}
