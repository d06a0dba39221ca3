// The clickable body map. Seen from the front, a person's left is on the viewer's right.
import { h, set } from "./dom.js";
import { t } from "./language.js";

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
const trunk = (upper, lower) => ({
  head: [-14, 2, 28, 31, 14],
  neck: [-8, 34, 16, 10, 3],
  [upper]: [-22, 45, 44, 32, 7],
  [lower]: [-16, 78, 32, 38, 5],
  pelvis: [-25, 117, 50, 20, 8],
});

// `chosen` is a Set of region names, edited in place.
export function bodyMap(chosen) {
  const [shapes, summary] = [[], h("small")];

  function update() {
    for (const [name, shape] of shapes) set(shape, { "aria-checked": String(chosen.has(name)) });
    summary.textContent = [...chosen].map((name) => t(name)).join(", ") || t("Click every place where it may be.");
  }

  function region(name, [x, y, width, height, rx], mirrored) {
    function flip(event) {
      if (event.key && ![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      if (!chosen.delete(name)) chosen.add(name);
      update();
    }
    const place = { x: mirrored ? -x - width : x, y, width, height, rx };
    shapes.push([
      name,
      h(
        "rect",
        { ...place, role: "checkbox", tabindex: 0, "aria-label": t(name), onclick: flip, onkeydown: flip },
        h("title", t(name)),
      ),
    ]);
    return shapes.at(-1)[1];
  }

  function figure(caption, middle, sides) {
    const limbs = sides.map((side, place) =>
      Object.entries(PAIRED).map(([part, shape]) => region(`${side} ${part}`, shape, place === 0)),
    );
    const labels = sides.map((side, place) => h("text", { x: place ? 34 : -34, y: 30 }, t(side)));
    const parts = Object.entries(middle).map(([name, shape]) => region(name, shape));
    return h(
      "svg",
      { viewBox: "-55 0 110 274", role: "group", "aria-label": t(caption) },
      parts,
      limbs,
      labels,
      h("text", { y: 270 }, t(caption)),
    );
  }

  const figures = [
    figure("Front", trunk("chest", "abdomen"), ["right", "left"]),
    figure("Back", trunk("upper back", "lower back"), ["left", "right"]),
  ];
  update();
  return h("div.body", h("div", figures), summary);
}
