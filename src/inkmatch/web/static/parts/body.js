// The clickable body map. Seen from the front, a person's left is on the viewer's right.
import { h, set } from "../base/dom.js";
import { named, t } from "../base/words.js";

// x, y, width, height and corner radius, for the half on the viewer's right.
const PAIRED = {
  shoulder: [23, 45, 19, 18, 8],
  "upper arm": [29, 64, 15, 32, 6],
  forearm: [31, 97, 14, 31, 6],
  wrist: [33, 129, 12, 10, 4],
  hand: [32, 140, 15, 20, 6],
  side: [17, 78, 10, 38, 4],
  thigh: [2, 138, 23, 48, 9],
  "lower leg": [4, 187, 18, 44, 8],
  ankle: [6, 232, 14, 10, 4],
  foot: [5, 243, 21, 12, 5],
};

/** @param {string} upper @param {string} lower */
const trunk = (upper, lower) => ({
  head: [-14, 2, 28, 31, 14],
  neck: [-8, 34, 16, 10, 3],
  [upper]: [-22, 45, 44, 32, 7],
  [lower]: [-16, 78, 32, 38, 5],
  pelvis: [-25, 117, 50, 20, 8],
});

/** A place as it was recorded, with the map's own names in the reader's language. @param {string} location */
export const placeName = (location) =>
  location
    .split("; ")
    .map((name) => named("body-region", name))
    .join("; ");

/** @param {string[]} chosen Names of regions, edited in place. @param {() => void} changed */
export function bodyMap(chosen, changed) {
  /** @type {[string, SVGElement][]} */
  const shapes = [];
  const summary = h("small", { "aria-live": "polite" });

  function update() {
    for (const [name, shape] of shapes) set(shape, { "aria-checked": String(chosen.includes(name)) });
    summary.textContent = chosen.map(placeName).join(", ") || t("body-hint");
  }

  /** @param {string} name */
  function flip(name) {
    if (chosen.includes(name)) chosen.splice(chosen.indexOf(name), 1);
    else chosen.push(name);
    update();
    changed();
  }

  /** The map is one stop for Tab; arrows move within it. @param {KeyboardEvent} event @param {number} place */
  function key(event, place) {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (step) shapes.at((place + step) % shapes.length)?.[1].focus();
    else if ([" ", "Enter"].includes(event.key)) flip(shapes[place][0]);
    else return;
    event.preventDefault();
  }

  /** @param {string} name @param {number[]} outline */
  function area(name, [x, y, width, height, rx], mirrored = false) {
    const place = shapes.length;
    const shape = h("rect", { x: mirrored ? -x - width : x, y, width, height, rx }, h("title", placeName(name)));
    shapes.push([name, shape]);
    return set(shape, {
      role: "checkbox",
      tabindex: place ? -1 : 0,
      onclick: () => flip(name),
      onkeydown: (event) => key(event, place),
    });
  }

  /** @param {string} caption @param {Record<string, number[]>} middle @param {string[]} sides */
  const figure = (caption, middle, sides) =>
    h(
      "svg",
      { viewBox: "-55 0 110 274", role: "group", "aria-label": caption },
      Object.entries(middle).map(([name, outline]) => area(name, outline)),
      sides.map((side, place) => [
        Object.entries(PAIRED).map(([part, outline]) => area(`${side} ${part}`, outline, place === 0)),
        h("text", { x: place ? 34 : -34, y: 30 }, t(`body-${side}`)),
      ]),
      h("text", { y: 270 }, caption),
    );

  const figures = [
    figure(t("body-front"), trunk("chest", "abdomen"), ["right", "left"]),
    figure(t("body-back"), trunk("upper back", "lower back"), ["left", "right"]),
  ];
  update();
  return h("div.body-map", h("div", figures), summary);
}
