// A pad to draw on. `tattoo.strokes` holds the drawing, so that it outlives the page.
import { button, h, set } from "./dom.js";
import { t } from "./language.js";

const SIDE = 560;

function paint(canvas, strokes) {
  const pen = canvas.getContext("2d");
  Object.assign(pen, { fillStyle: "white", lineWidth: 5, lineCap: "round", lineJoin: "round" }).fillRect(
    0,
    0,
    SIDE,
    SIDE,
  );
  for (const { colour, points } of strokes) {
    pen.strokeStyle = colour;
    pen.beginPath();
    for (const point of [points[0], ...points]) pen.lineTo(...point);
    pen.stroke();
  }
  return canvas;
}

const blank = () => h("canvas", { width: SIDE, height: SIDE, "aria-label": t("Sketch pad") });

export const drawing = (strokes) =>
  new Promise((done) => paint(blank(), strokes).toBlob((blob) => done(new File([blob], "sketch.png"))));

export function sketchPad(strokes) {
  const [canvas, colour] = [
    paint(blank(), strokes),
    h("input", { type: "color", value: "#111111", "aria-label": t("Colour") }),
  ];
  const point = (event) => [event.offsetX, event.offsetY].map((value) => (value * SIDE) / canvas.clientWidth);
  function keep(count) {
    strokes.length = Math.max(0, count);
    paint(canvas, strokes);
  }
  set(canvas, {
    onpointerdown(event) {
      canvas.setPointerCapture(event.pointerId);
      keep(strokes.push({ colour: colour.value, points: [point(event)] }));
    },
    onpointermove(event) {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      strokes.at(-1).points.push(point(event));
      paint(canvas, strokes);
    },
  });
  return h(
    "div.pad",
    canvas,
    h(
      "div.row",
      colour,
      button("Undo", () => keep(strokes.length - 1)),
      button("Clear", () => keep(0)),
    ),
  );
}
