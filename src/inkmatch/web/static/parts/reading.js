// A field for a description, which shows how its words are read as they are typed.
import { explained, send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/words.js";
import { placeName } from "./body.js";
import { field, textArea } from "./controls.js";
import { notice, table } from "./layout.js";

const PAUSE = 300;

/** @param {Schemas["ReadTattoo"]} tattoo @param {number} place */
function row({ notes, places }, place) {
  const understood = places.length <= 4 ? places.map(placeName).join(", ") : "";
  const where = notes.location && h("div.stack.tight", h("span", notes.location), h("small", understood));
  return [place + 1, notes.motif, notes.lettering, notes.colours, where];
}

/** @param {string} description */
async function reading(description) {
  if (!description.trim()) return null;
  try {
    const tattoos = await send("post", "reading", {}, { description });
    if (!tattoos.length) return notice("warning", t("reading-nothing"));
    const header = ["", t("reading-motif"), t("lettering"), t("reading-colours"), t("place")];
    return [h("h3", t("reading-count", { count: tattoos.length })), table(header, tattoos.map(row))];
  } catch (error) {
    return notice("problem", explained(error));
  }
}

/** @param {Attributes} attributes */
export function describedTattoos(attributes = {}) {
  const words = textArea("description", { rows: 5, maxlength: 20_000, ...attributes });
  const shown = h("div.stack.reading", { "aria-live": "polite" });
  let timer = 0;
  async function read() {
    const asked = words.value;
    const content = await reading(asked);
    if (asked === words.value) fill(shown, content);
  }
  function soon() {
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE);
  }
  words.addEventListener("input", soon);
  // By then its form has put back any draft.
  soon();
  return [field(t("reading-label"), words, t("reading-hint")), shown];
}
