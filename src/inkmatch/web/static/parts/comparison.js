// A pair of tattoos side by side, with linked zoom, matched points, the overlay and the aids for faint ink.
import { h, refill, region, set } from "../base/dom.js";
import { draft } from "../base/drafts.js";
import { discreet } from "../base/session.js";
import { decimal, t } from "../base/words.js";
import { aidControls, aidNames, noAids } from "./aids.js";
import { button, check, input } from "./controls.js";
import { LinkedView } from "./viewer.js";

/**
 * @typedef {object} Shown One picture of a side.
 * @property {string} label
 * @property {import("./pictures.js").Source} source
 * @property {Box | null} [box] The part of its photo that it shows, if points may be drawn on it.
 *
 * @typedef {object} Side
 * @property {string} title
 * @property {Shown[]} pictures The one that was matched comes first.
 * @property {Child} words
 *
 * @typedef {object} Pair
 * @property {[Side, Side]} sides
 * @property {number[][]} matches x and y in each photo, and a confidence.
 * @property {import("./viewer.js").Alignment | null} [alignment]
 * @property {string} overlay The address of the second picture, bent onto the first.
 *
 * @typedef {Pair & {label: string, findings: Child}} Labelled
 */

const SIZE = 1400;
const ANY_SHAPE = [0, 0, 1000, 1000];

/** @param {string} href @param {Box | null | undefined} box @param {Attributes} [more] */
function image(href, box, more) {
  const [x, y, right, bottom] = box ?? ANY_SHAPE;
  const preserveAspectRatio = box ? "none" : "xMidYMid";
  return h("image", { href, x, y, width: right - x, height: bottom - y, preserveAspectRatio, ...more });
}

/** Rings, so that the ink shows through. A point has one colour on both sides. @param {number[][]} matches @param {number} side */
const rings = (matches, side) =>
  matches.map((match, place) =>
    h(
      "circle",
      { cx: match[2 * side], cy: match[2 * side + 1], stroke: `hsl(${(place * 47) % 360} 95% 58%)` },
      h("title", t("compare-point", { number: place + 1, confidence: decimal(match[4], 2) })),
    ),
  );

/** Whether a key was meant for the page, not for a field or the browser. @param {KeyboardEvent} event */
export const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) &&
  !(/** @type {Element} */ (event.target).matches("textarea, select, input:not([type=checkbox])"));

/**
 * @param {Pair} pair
 * @param {(aids: string[]) => void} used Told of the aids that pictures are shown with.
 * @param {AbortSignal} signal
 */
function onePair({ sides, matches, alignment, overlay }, used, signal) {
  const fresh = () => ({ points: true, overlay: false, turned: false, line: discreet(), blend: 50, aids: noAids() });
  // In discreet mode each pair starts as line art again.
  const { value: settings, save } = discreet() ? { value: fresh(), save() {} } : draft("viewing", fresh);
  const chosen = [0, 0];
  const panes = h("div.pair");
  const pictured = sides.some(({ pictures }) => pictures.length);
  const aids = aidControls(settings.aids, noteUse);
  /** @type {LinkedView} */
  let view;

  function noteUse() {
    const names = aidNames(settings.aids);
    if (settings.line) names.push("line art");
    if (settings.overlay && alignment) names.push("overlay");
    if (pictured && !discreet()) used(names);
    save();
  }

  /** @param {0 | 1} number @param {Shown | undefined} shown @param {boolean} matched */
  function figure(number, shown, matched) {
    const { title, pictures, words } = sides[number];
    const switcher = (/** @type {Shown} */ { label }, /** @type {number} */ place) => {
      function choose() {
        chosen[number] = place;
        draw();
      }
      return button(label, choose, { tone: "quiet", "aria-pressed": String(place === chosen[number]) });
    };
    const laid = matched && number === 0 && settings.overlay && alignment;
    const layers = shown && [
      h(
        "g",
        { filter: !discreet() && aids.filter },
        image(shown.source({ size: SIZE, style: settings.line ? "line" : "photo" }), shown.box),
        laid && image(overlay, shown.box, { class: "over", opacity: settings.blend / 100 }),
      ),
      matched && settings.points && rings(matches, number),
    ];
    return h(
      "figure.stack.tight",
      h("figcaption.row", title, pictures.length > 1 && pictures.map(switcher)),
      h(
        "div.stack",
        layers && view.pane(number, `${title}: ${shown.label}`, layers),
        words && h("div.in-words", words),
      ),
    );
  }

  function draw() {
    const [first, second] = sides.map(({ pictures }, number) => pictures.at(chosen[number]));
    const matched = Boolean(first?.box && second?.box) && chosen.every((place) => place === 0);
    const before = view;
    view = new LinkedView(first?.box ?? ANY_SHAPE, second?.box ?? ANY_SHAPE, matched ? alignment : null);
    if (before?.boxes[0] === view.boxes[0]) Object.assign(view, { zoom: before.zoom, centre: before.centre });
    view.turned = settings.turned;
    refill(panes, figure(0, first, matched), figure(1, second, matched));
    noteUse();
  }

  /** @param {"points" | "overlay" | "turned" | "line"} name @param {string} label */
  function option(name, label) {
    function onchange() {
      settings[name] = !settings[name];
      draw();
    }
    return check(name, label, { checked: settings[name], onchange });
  }

  const blend = input("blend", { type: "range", value: settings.blend, "aria-label": t("compare-blend") });
  blend.addEventListener("input", () => {
    settings.blend = blend.valueAsNumber;
    for (const over of panes.querySelectorAll(".over")) set(over, { opacity: settings.blend / 100 });
  });
  /** @param {string} label @param {string} key @param {string} name */
  const zoom = (label, key, name) =>
    button(label, () => view.key(key), { tone: "quiet", repeats: true, "aria-label": name });

  draw();
  if (!pictured) return panes;
  document.addEventListener("keydown", (event) => isShortcut(event) && view.key(event.key), { signal });
  const tools = h(
    "div.row.tools",
    matches.length > 0 && option("points", t("compare-points")),
    option("line", t("compare-line-art")),
    alignment && [option("turned", t("compare-turned")), option("overlay", t("compare-overlay")), blend],
    h("span", zoom("−", "-", t("compare-zoom-out")), zoom("+", "+", t("compare-zoom-in"))),
  );
  return [tools, !discreet() && aids.node, panes, h("small", t("compare-keys"))];
}

/**
 * One pair at a time, of those given.
 * @param {Labelled[]} pairs
 * @param {(aids: string[]) => void} used
 * @param {AbortSignal} signal
 */
function switchable(pairs, used, signal) {
  let chosen = 0;
  let shown = new AbortController();
  return region("div.stack", (redraw) => {
    shown.abort();
    shown = new AbortController();
    const switches = pairs.map(({ label }, place) => {
      function choose() {
        chosen = place;
        redraw();
      }
      return button(label, choose, { "aria-pressed": String(place === chosen) });
    });
    return [
      pairs.length > 1 && h("div.row", switches),
      onePair(pairs[chosen], used, AbortSignal.any([signal, shown.signal])),
      pairs[chosen].findings,
    ];
  });
}

/**
 * Pairs with a picture share one viewer. Those in words alone are all shown below it.
 * @param {Labelled[]} pairs
 * @param {(aids: string[]) => void} used
 * @param {AbortSignal} signal
 */
export function comparison(pairs, used, signal) {
  const pictured = pairs.filter(({ sides }) => sides.some(({ pictures }) => pictures.length));
  const written = (/** @type {Labelled} */ pair) =>
    h("div.stack.statement", pairs.length > 1 && h("h3", pair.label), onePair(pair, used, signal), pair.findings);
  return [
    pictured.length > 0 && h("div.statement", switchable(pictured, used, signal)),
    pairs.filter((pair) => !pictured.includes(pair)).map(written),
  ];
}
