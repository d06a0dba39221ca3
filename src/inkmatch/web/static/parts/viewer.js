// Two pictures that zoom and pan together. Where they were aligned, both show the same piece of ink.
import { h, set } from "../base/dom.js";
import { clamp, pointIn } from "./boxes.js";

/** @typedef {{frames: Box[], warp: number[][]}} Alignment A cubic map between shares of two frames. */
/** @typedef {(point: Point) => Point} Mapping */

const DEEPEST_ZOOM = 16;
// A pane is 100 units across. These sizes are in those units, so they stay the same at every zoom.
const PANE = 100;
const DOT_RADIUS = 0.9;
const KEY_STEP = 8;

/** @type {Record<string, {factor?: number, x?: number, y?: number}>} */
const KEYS = {
  "+": { factor: 1.3 },
  "=": { factor: 1.3 },
  "-": { factor: 1 / 1.3 },
  w: { y: KEY_STEP },
  s: { y: -KEY_STEP },
  a: { x: KEY_STEP },
  d: { x: -KEY_STEP },
};

/** @param {Box} box @param {Point} point */
const shareOf = ([x1, y1, x2, y2], { x, y }) => ({ x: (x - x1) / (x2 - x1), y: (y - y1) / (y2 - y1) });
/** @param {Box} box @param {Point} share */
const placeIn = ([x1, y1, x2, y2], { x, y }) => ({ x: x1 + x * (x2 - x1), y: y1 + y * (y2 - y1) });
const middle = (/** @type {Box} */ box) => placeIn(box, { x: 0.5, y: 0.5 });
const fitting = (/** @type {Box} */ [x1, y1, x2, y2]) => PANE / Math.max(x2 - x1, y2 - y1);

/** The terms are those of `search/alignment.py`. @param {Alignment} alignment @returns {Mapping} */
const warped =
  ({ frames: [from, to], warp }) =>
  (point) => {
    const share = shareOf(from, point);
    const [x, y] = [2 * share.x - 1, 2 * share.y - 1];
    const terms = [1, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y];
    const sum = (/** @type {number} */ axis) => terms.reduce((total, term, row) => total + term * warp[row][axis], 0);
    return placeIn(to, { x: sum(0), y: sum(1) });
  };

/** The affine map that agrees with a mapping around one point. @param {Mapping} mapping @param {Point} at */
function linearised(mapping, { x, y }) {
  const [here, right, below] = [mapping({ x, y }), mapping({ x: x + 1, y }), mapping({ x, y: y + 1 })];
  const slopes = [right.x - here.x, right.y - here.y, below.x - here.x, below.y - here.y];
  return new DOMMatrix([...slopes, here.x, here.y]).translate(-x, -y);
}

/** @param {Point} centre @param {number} scale */
const centred = (centre, scale) => new DOMMatrix().scale(scale).translate(-centre.x, -centre.y);

export class LinkedView {
  zoom = 1;
  /** Whether the second picture is turned, and mirrored if need be, to lie as the first does. */
  turned = false;
  /** @type {SVGGElement[]} */
  #contents = [];

  /** @param {Box} first @param {Box} second @param {Alignment | null} [alignment] */
  constructor(first, second, alignment) {
    this.boxes = [first, second];
    this.alignment = alignment;
    this.centre = middle(first);
  }

  /** From the first picture's pixels to the second's, around the middle of the view. */
  #link() {
    const [first, second] = this.boxes;
    if (!this.alignment) return linearised((point) => placeIn(second, shareOf(first, point)), this.centre);
    // A cubic runs wild outside the frame that it was fitted in.
    const [x1, y1, x2, y2] = this.alignment.frames[0];
    return linearised(warped(this.alignment), { x: clamp(this.centre.x, x1, x2), y: clamp(this.centre.y, y1, y2) });
  }

  /** For each picture, the map from its pixels to its pane. */
  #transforms() {
    const [first, second] = this.boxes;
    const scale = fitting(first) * this.zoom;
    const own = centred(this.centre, scale);
    const link = this.#link();
    const centre = link.transformPoint(this.centre);
    if (!this.alignment) return [own, centred(centre, fitting(second) * this.zoom)];
    if (this.turned) return [own, own.multiply(link.inverse())];
    if (this.zoom === 1) return [own, centred(middle(second), fitting(second))];
    return [own, centred(centre, scale / Math.sqrt(Math.abs(link.a * link.d - link.b * link.c)))];
  }

  update() {
    const transforms = this.#transforms();
    this.#contents.forEach((content, side) => {
      const { a, b, c, d, e, f } = transforms[side];
      set(content, { transform: `matrix(${[a, b, c, d, e, f].join(" ")})` });
      const r = DOT_RADIUS / Math.sqrt(Math.abs(a * d - b * c));
      for (const dot of content.querySelectorAll("circle")) set(dot, { r });
    });
  }

  /**
   * Zooms, and brings what lay at one place of a pane to another.
   * @param {number} side
   * @param {{from?: Point, to?: Point, factor?: number}} change
   */
  #move(side, { from = { x: 0, y: 0 }, to = from, factor = 1 }) {
    const under = (/** @type {Point} */ point) => {
      const pixel = this.#transforms()[side].inverse().transformPoint(point);
      return side ? this.#link().inverse().transformPoint(pixel) : pixel;
    };
    const held = under(from);
    this.zoom = clamp(this.zoom * factor, 1, DEEPEST_ZOOM);
    const reached = under(to);
    const [x1, y1, x2, y2] = this.boxes[0];
    const { x, y } = this.centre;
    this.centre = { x: clamp(x + held.x - reached.x, x1, x2), y: clamp(y + held.y - reached.y, y1, y2) };
    if (this.zoom === 1) this.centre = middle(this.boxes[0]);
    this.update();
  }

  /** Plus and minus zoom, W, A, S and D pan, and 0 shows both whole. @param {string} name */
  key(name) {
    if (name === "0") this.#move(0, { factor: 0 });
    if (!Object.hasOwn(KEYS, name)) return;
    const { factor, x = 0, y = 0 } = KEYS[name];
    this.#move(0, { to: { x, y }, factor });
  }

  /** @param {0 | 1} side @param {string} label @param {Child[]} children In the picture's own pixels. */
  pane(side, label, ...children) {
    this.#contents[side] = h("g", children);
    const viewBox = `${-PANE / 2} ${-PANE / 2} ${PANE} ${PANE}`;
    const svg = h("svg.pane", { viewBox, role: "img", "aria-label": label }, this.#contents[side]);
    /** @type {Point} */
    let last;
    this.update();
    return set(svg, {
      onwheel: (event) => {
        // With nothing left to zoom out of, the wheel scrolls the page.
        if (this.zoom === 1 && event.deltaY > 0) return;
        event.preventDefault();
        this.#move(side, { from: pointIn(svg, event), factor: Math.exp(-event.deltaY / 500) });
      },
      onpointerdown: (event) => {
        svg.setPointerCapture(event.pointerId);
        last = pointIn(svg, event);
      },
      onpointermove: (event) => {
        if (!svg.hasPointerCapture(event.pointerId)) return;
        const now = pointIn(svg, event);
        this.#move(side, { from: last, to: now });
        last = now;
      },
      ondblclick: () => this.key("0"),
    });
  }
}
