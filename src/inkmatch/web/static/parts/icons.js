// Line icons on a grid of 24. Each stands beside words, so none is read aloud.
import { h } from "../base/dom.js";

const ring = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
  inbox: "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  review: "M8 5H5v16h14V5h-3M8 3h8v4H8zM8.5 14l2.5 2.5 4.5-5",
  cases: "M3 5h7l2 3h9v11H3z",
  gallery: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  add: "M12 5v14M5 12h14",
  table: "M3 5h18v14H3zM3 10h18M3 14.5h18M9 5v14",
  match: "M4 8h15l-4-4M20 16H5l4 4",
  clock: `${ring(12, 12, 8.5)}M12 7v5l3.5 2`,
  log: "M6 3h9l4 4v14H6zM9.5 11h6M9.5 14.5h6M9.5 18h3",
  people: `${ring(9, 8, 3.5)}M2.5 20c0-7.5 13-7.5 13 0M16 5c3.5 1 3.5 5 0 6M18 14.5c2.5 1 3.5 3 3.5 5.5`,
  person: `${ring(12, 8, 4)}M4.5 21c0-8.5 15-8.5 15 0`,
  veil: "M3 10c4 7 14 7 18 0M12 15.5V19M6.5 14l-2 3M17.5 14l2 3",
  language: `${ring(12, 12, 8.5)}M3.5 12h17M12 3.5c-5 5-5 12 0 17c5-5 5-12 0-17`,
  leave: "M10 4H5v16h5M10 12h10l-4-4M20 12l-4 4",
  menu: "M4 6h16M4 12h16M4 18h16",
  upload: "M12 16V4M7.5 8.5L12 4l4.5 4.5M4 16v4h16v-4",
  download: "M12 4v12M7.5 11.5L12 16l4.5-4.5M4 16v4h16v-4",
  previous: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
  info: `${ring(12, 12, 8.5)}M12 11v5.5M12 7.7v.3`,
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17v.3",
  done: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  edit: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
};

/** @typedef {keyof typeof PATHS} Icon */

export const icon = (/** @type {Icon} */ name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: PATHS[name] }));
