// A photo on which boxes are drawn, moved, resized and removed, by pointer or by keyboard.
import { fill, h, set } from "../base/dom.js";
import { t } from "../base/words.js";
import { button } from "./controls.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** Where an event lies in a drawing's own coordinates. @param {SVGGraphicsElement} drawing @param {MouseEvent} event */
export const pointIn = (drawing, event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM()?.inverse());

/**
 * @param {object} photo
 * @param {string} photo.href
 * @param {number[]} photo.size
 * @param {Box[]} photo.boxes Edited in place.
 * @param {() => void} photo.changed
 * @param {boolean} [photo.single] A new box replaces the old one, which cannot be removed.
 */
export function boxEditor({ href, size: [width, height], boxes, changed, single }) {
  const grip = Math.max(width, height) / 45;
  const layer = h("g");
  const svg = h(
    "svg.boxes",
    { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": t("boxes-photo") },
    h("image", { href, width, height }),
    layer,
  );
  /** @type {{box: Box, resize: boolean, from: Point, start: Box, isNew: boolean} | null} */
  let drag = null;
  /** The box that was last touched. @type {Box | undefined} */
  let chosen;

  /** At an edge a box stops, and keeps its size. @param {Box} box @param {number} dx @param {number} dy */
  function moved([x1, y1, x2, y2], dx, dy) {
    const x = Math.round(clamp(dx, -x1, width - x2));
    const y = Math.round(clamp(dy, -y1, height - y2));
    return [x1 + x, y1 + y, x2 + x, y2 + y];
  }

  /** @param {Box} box @param {number} dx @param {number} dy */
  function resized([x1, y1, x2, y2], dx, dy) {
    const x = clamp(x2 + dx, 0, width);
    const y = clamp(y2 + dy, 0, height);
    return [Math.min(x1, x), Math.min(y1, y), Math.max(x1, x), Math.max(y1, y)].map(Math.round);
  }

  const tiny = (/** @type {Box} */ box) => Math.min(box[2] - box[0], box[3] - box[1]) < grip / 3;

  /** @param {Box} [focused] */
  function finish(focused) {
    if (single && focused) boxes.splice(0, boxes.length, focused);
    draw(focused);
    changed();
  }

  /** @param {Box} box */
  function remove(box) {
    boxes.splice(boxes.indexOf(box), 1);
    finish(boxes.at(-1));
  }

  /** @param {PointerEvent} event @param {Box} box @param {{resize?: boolean, isNew?: boolean}} how */
  function begin(event, box, { resize = false, isNew = false } = {}) {
    event.stopPropagation();
    svg.setPointerCapture(event.pointerId);
    drag = { box, resize, isNew, from: pointIn(svg, event), start: [...box] };
  }

  function end() {
    if (!drag) return;
    const { box, start, isNew } = drag;
    drag = null;
    if (tiny(box) && isNew) return remove(box);
    if (tiny(box)) Object.assign(box, start);
    finish(box);
  }

  /** @param {KeyboardEvent} event @param {Box} box */
  function key(event, box) {
    if (Object.hasOwn(ARROWS, event.key)) {
      const [dx, dy] = ARROWS[event.key].map((step) => (step * grip) / 2);
      const next = (event.shiftKey ? resized : moved)(box, dx, dy);
      finish(Object.assign(box, tiny(next) ? box : next));
    } else if (["Delete", "Backspace"].includes(event.key) && !single) remove(box);
    else return;
    event.preventDefault();
  }

  /** @param {Box} box */
  function shape(box) {
    const [x, y, right, bottom] = box;
    const outline = h("rect.box", {
      ...{ x, y, width: right - x, height: bottom - y },
      ...{ tabindex: 0, role: "img", "aria-label": t("boxes-box", { corners: box.join() }) },
      onfocus() {
        chosen = box;
      },
      onpointerdown: (event) => begin(event, box),
      onkeydown: (event) => key(event, box),
    });
    const corner = { cx: right, cy: bottom, r: grip };
    return h("g", outline, h("circle.grip", { ...corner, onpointerdown: (e) => begin(e, box, { resize: true }) }));
  }

  /** @param {Box} [focused] */
  function draw(focused) {
    chosen = focused ?? chosen;
    const shapes = boxes.map(shape);
    fill(layer, shapes);
    remover.hidden = single || !boxes.length;
    if (focused) shapes[boxes.indexOf(focused)]?.querySelector("rect")?.focus({ preventScroll: true });
  }

  /** A box in the middle, for someone without a pointer. */
  function add() {
    boxes.push([width / 4, height / 4, (3 * width) / 4, (3 * height) / 4].map(Math.round));
    finish(boxes.at(-1));
  }

  set(svg, {
    onpointerdown(event) {
      const { x, y } = pointIn(svg, event);
      const corner = [clamp(x, 0, width), clamp(y, 0, height)];
      const box = [...corner, ...corner];
      boxes.push(box);
      begin(event, box, { resize: true, isNew: true });
    },
    onpointermove(event) {
      if (!drag) return;
      const { x, y } = pointIn(svg, event);
      Object.assign(drag.box, (drag.resize ? resized : moved)(drag.start, x - drag.from.x, y - drag.from.y));
      draw();
    },
    onpointerup: end,
    onpointercancel: end,
  });
  const remover = button(
    t("boxes-remove"),
    () => remove(chosen && boxes.includes(chosen) ? chosen : boxes[boxes.length - 1]),
    { tone: "quiet" },
  );
  draw();
  return h("div.box-editor", svg, h("div.row", button(t("boxes-add"), add, { tone: "quiet", icon: "add" }), remover));
}
