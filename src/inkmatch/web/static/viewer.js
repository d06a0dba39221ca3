// Pictures that zoom and pan together.
import { h, set } from "./dom.js";

const KEYS = {
  "+": [1.3, 0, 0],
  "=": [1.3, 0, 0],
  "-": [1 / 1.3, 0, 0],
  w: [1, 0, 0.08],
  s: [1, 0, -0.08],
  a: [1, 0.08, 0],
  d: [1, -0.08, 0],
};

export class LinkedView {
  // The view is kept as shares of a picture's box, so that boxes of different sizes stay in step.
  #view = { zoom: 1, x: 0, y: 0 };
  #panes = [];

  pane([x1, y1, x2, y2], ...children) {
    const [width, height, content] = [x2 - x1, y2 - y1, h("g", children)];
    const svg = h("svg.pane", { viewBox: `${x1} ${y1} ${width} ${height}` }, content);
    const share = (event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      return [(x - x1) / width, (y - y1) / height];
    };
    let last;
    this.#panes.push(({ zoom, x, y }) =>
      set(content, {
        transform: `translate(${x1 + x * width} ${y1 + y * height}) scale(${zoom}) translate(${-x1} ${-y1})`,
      }),
    );
    this.#move(1, 0, 0);
    return set(svg, {
      onwheel: (event) => (event.preventDefault(), this.#move(Math.exp(-event.deltaY / 500), 0, 0, share(event))),
      onpointerdown: (event) => (svg.setPointerCapture(event.pointerId), (last = share(event))),
      onpointermove: (event) => {
        if (!svg.hasPointerCapture(event.pointerId)) return;
        const now = share(event);
        this.#move(1, now[0] - last[0], now[1] - last[1]);
        last = now;
      },
      ondblclick: () => this.key("0"),
    });
  }

  key(name) {
    if (name === "0") this.#view = { zoom: 1, x: 0, y: 0 };
    this.#move(...(KEYS[name] ?? [1, 0, 0]));
  }

  #move(factor, dx, dy, [ax, ay] = [0.5, 0.5]) {
    const { zoom, x, y } = this.#view;
    const grown = Math.min(12, Math.max(1, zoom * factor)) / zoom;
    this.#view = { zoom: zoom * grown, x: ax + (x - ax) * grown + dx, y: ay + (y - ay) * grown + dy };
    for (const update of this.#panes) update(this.#view);
  }
}
