// A photo on which boxes are drawn, moved, resized and removed, by pointer or by keyboard.
import { fill, h, set } from "./dom.js";
import { t } from "./language.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// `boxes` is edited in place. With `single`, a newly drawn box replaces the old one.
export function boxEditor(href, [width, height], boxes, single = false) {
  const [layer, grip] = [h("g"), Math.max(width, height) / 45];
  const svg = h("svg.boxes", { viewBox: `0 0 ${width} ${height}` }, h("image", { href, width, height }), layer);
  let drag = null;

  function settle(box, [x1, y1, x2, y2]) {
    const within = (value, limit) => Math.round(Math.min(limit, Math.max(0, value)));
    box.splice(
      0,
      4,
      within(Math.min(x1, x2), width),
      within(Math.min(y1, y2), height),
      within(Math.max(x1, x2), width),
      within(Math.max(y1, y2), height),
    );
  }
  const shifted = (box, dx, dy, resize) => [
    box[0] + (resize ? 0 : dx),
    box[1] + (resize ? 0 : dy),
    box[2] + dx,
    box[3] + dy,
  ];
  const point = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

  function begin(event, box, resize) {
    event.stopPropagation();
    svg.setPointerCapture(event.pointerId);
    drag = { box, resize, from: point(event), start: [...box] };
  }

  function key(event, box) {
    const step = ARROWS[event.key];
    if (step) settle(box, shifted(box, (step[0] * grip) / 2, (step[1] * grip) / 2, event.shiftKey));
    else if (["Delete", "Backspace"].includes(event.key) && !single) boxes.splice(boxes.indexOf(box), 1);
    else return;
    event.preventDefault();
    draw(box);
  }

  function draw(focused) {
    const shapes = boxes.map((box) => {
      const [x, y, right, bottom] = box;
      const outline = {
        x,
        y,
        width: right - x,
        height: bottom - y,
        tabindex: 0,
        role: "img",
        "aria-label": `${t("Box")} ${box}`,
      };
      return h(
        "g",
        h("rect.box", {
          ...outline,
          onpointerdown: (event) => begin(event, box, false),
          onkeydown: (event) => key(event, box),
        }),
        h("circle.grip", { cx: right, cy: bottom, r: grip, onpointerdown: (event) => begin(event, box, true) }),
      );
    });
    fill(layer, shapes);
    shapes[boxes.indexOf(focused)]?.firstChild.focus({ preventScroll: true });
  }

  set(svg, {
    onpointerdown(event) {
      const { x, y } = point(event);
      boxes.push([x, y, x, y]);
      begin(event, boxes.at(-1), true);
    },
    onpointermove(event) {
      if (!drag) return;
      const { x, y } = point(event);
      settle(drag.box, shifted(drag.start, x - drag.from.x, y - drag.from.y, drag.resize));
      draw();
    },
    onpointerup() {
      if (!drag) return;
      const { box } = drag;
      drag = null;
      const tiny = Math.min(box[2] - box[0], box[3] - box[1]) < grip / 3;
      if (tiny && !(single && boxes.length === 1)) boxes.splice(boxes.indexOf(box), 1);
      else if (single) boxes.splice(0, boxes.length, box);
      draw(box);
    },
  });
  draw();
  return svg;
}
