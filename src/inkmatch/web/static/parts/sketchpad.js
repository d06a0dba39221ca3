// A pad to draw on. The drawing is its list of strokes, so that a draft can keep it.
import { h, set } from "../base/dom.js";
import { t } from "../base/words.js";
import { button } from "./controls.js";

/** @typedef {{colour: string, points: number[][]}} Stroke */

const SIDE = 560;

/** @param {HTMLCanvasElement} canvas @param {Stroke[]} strokes */
function paint(canvas, strokes) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "white", lineWidth: 5, lineCap: "round", lineJoin: "round" });
  pen.fillRect(0, 0, SIDE, SIDE);
  for (const { colour, points } of strokes) {
    pen.strokeStyle = colour;
    pen.beginPath();
    for (const [x, y] of [points[0], ...points]) pen.lineTo(x, y);
    pen.stroke();
  }
  return canvas;
}

const blank = () => h("canvas", { width: SIDE, height: SIDE, role: "img", "aria-label": t("sketch-pad") });

/** @param {Stroke[]} strokes @returns {Promise<File>} */
export const drawing = (strokes) =>
  new Promise((done) => paint(blank(), strokes).toBlob((blob) => done(new File([blob ?? ""], "sketch.png"))));

/** @param {Stroke[]} strokes Edited in place. @param {() => void} changed */
export function sketchPad(strokes, changed) {
  const canvas = paint(blank(), strokes);
  const colour = h("input", { type: "color", value: "#111111", "aria-label": t("sketch-colour") });
  const point = (/** @type {PointerEvent} */ event) =>
    [event.offsetX, event.offsetY].map((value) => Math.round((value * SIDE) / canvas.clientWidth));

  /** @param {number} count */
  function keep(count) {
    strokes.length = Math.max(0, count);
    paint(canvas, strokes);
    changed();
  }

  set(canvas, {
    onpointerdown(event) {
      canvas.setPointerCapture(event.pointerId);
      keep(strokes.push({ colour: colour.value, points: [point(event)] }));
    },
    onpointermove(event) {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      strokes.at(-1)?.points.push(point(event));
      paint(canvas, strokes);
    },
    onpointerup: changed,
  });
  const undo = button(t("undo"), () => keep(strokes.length - 1), { tone: "quiet", repeats: true });
  const clear = button(t("sketch-clear"), () => keep(0), { tone: "quiet" });
  return h("div.pad", canvas, h("div.row", colour, undo, clear));
}
