// Aids for reading faint ink. They change only the screen, and those used are recorded with the opinion.
import { h, newId, set } from "../base/dom.js";
import { decimal, t } from "../base/words.js";
import { button, field, input, select } from "./controls.js";

/** @typedef {{channel: string, contrast: number, brightness: number}} Aids */

const CHANNELS = ["red", "green", "blue"];
/** @returns {Aids} */
export const noAids = () => ({ channel: "", contrast: 1, brightness: 1 });

/** As they are recorded: "channel red", "contrast 2.0". @param {Aids} aids */
export function aidNames({ channel, contrast, brightness }) {
  const names = channel ? [`channel ${channel}`] : [];
  if (contrast !== 1) names.push(`contrast ${contrast.toFixed(1)}`);
  if (brightness !== 1) names.push(`brightness ${brightness.toFixed(1)}`);
  return names;
}

/** A recorded aid in the reader's language. @param {string} name */
export function aidLabel(name) {
  const [kind, value] = name.split(" ");
  if (kind === "channel" && CHANNELS.includes(value)) return t(`aids-${value}`);
  if (["contrast", "brightness"].includes(kind)) return `${t(`aids-${kind}`)} ×${decimal(Number(value))}`;
  return { "line art": t("compare-line-art"), overlay: t("compare-overlay") }[name] ?? name;
}

/** Brightness multiplies, and contrast then stretches around mid-grey. @param {Aids} aids */
function colourMatrix({ channel, contrast, brightness }) {
  const rows = CHANNELS.map((own) => [
    ...CHANNELS.map((source) => (source === (channel || own) ? brightness * contrast : 0)),
    0,
    (1 - contrast) / 2,
  ]);
  return [...rows.flat(), 0, 0, 0, 1, 0].join(" ");
}

/**
 * The controls, and the value of `filter` for the pictures that they act on.
 * @param {Aids} aids Edited in place.
 * @param {() => void} chosen Called once a setting is let go of.
 */
export function aidControls(aids, chosen) {
  const id = newId();
  const matrix = h("feColorMatrix");
  const channels = [["", t("aids-all-colours")], ...CHANNELS.map((name) => [name, t(`aids-${name}`)])];
  const channel = select("channel", channels, aids.channel);
  const contrast = input("contrast", { type: "range", min: 1, max: 5, step: 0.5, value: aids.contrast });
  const brightness = input("brightness", { type: "range", min: 0.4, max: 4, step: 0.2, value: aids.brightness });

  function apply() {
    Object.assign(aids, { channel: channel.value, contrast: contrast.valueAsNumber });
    aids.brightness = brightness.valueAsNumber;
    set(matrix, { values: colourMatrix(aids) });
  }
  function reset() {
    channel.value = "";
    contrast.value = brightness.value = "1";
    apply();
    chosen();
  }
  apply();
  const node = h(
    "div.aids",
    { oninput: apply, onchange: chosen, role: "group", "aria-label": t("aids-title") },
    field(t("aids-channel"), channel),
    field(t("aids-contrast"), contrast),
    field(t("aids-brightness"), brightness),
    button(t("aids-reset"), reset, { tone: "quiet" }),
    h("svg.unseen", { "aria-hidden": "true" }, h("filter", { id, "color-interpolation-filters": "sRGB" }, matrix)),
  );
  return { node, filter: `url(#${id})` };
}
