// Addresses within the workbench. `main.js` draws the page that one names.
import { query } from "./api.js";

/** @param {string} path @param {Query} values */
export const address = (path, values = {}) => `#/${path}${query(values)}`;

export function currentAddress() {
  const [path, search] = location.hash.slice(2).split("?");
  const [name, ...parts] = path.split("/");
  return { name, parts, values: Object.fromEntries(new URLSearchParams(search)) };
}

let draw = async () => {};

/** @param {() => Promise<void>} drawPage */
export function onNavigation(drawPage) {
  draw = drawPage;
  addEventListener("hashchange", drawPage);
}

/** Draws the page again with fresh data. Drafts, focus and scrolling stay. */
export const refresh = () => draw();

/** @param {string} hash */
export function go(hash, { replace = false } = {}) {
  if (replace) history.replaceState(null, "", hash);
  else if (hash !== location.hash) history.pushState(null, "", hash);
  return draw();
}
