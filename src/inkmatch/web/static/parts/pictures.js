// Tattoo pictures, and what discreet mode makes of them.
import { url } from "../base/api.js";
import { h, set } from "../base/dom.js";
import { discreet } from "../base/session.js";
import { t } from "../base/words.js";

/** Gives a picture's address for a size and a style. @typedef {(look: {size?: number, style?: string}) => string} Source */

/** In discreet mode the server gives only detected ink, whatever box is asked for. @param {number} tattoo @param {Box | null} [box] @returns {Source} */
export const tattooSource = (tattoo, box) => (look) =>
  url("tattoos/{tattoo}/picture", { tattoo, box: box?.join(), discreet: discreet(), ...look });

/** @param {number} search @param {{sha256: string}} file @param {{box?: Box | null, page?: number | null, drawn?: boolean}} part A drawing is shown whole, also in discreet mode. @returns {Source} */
export const probeSource =
  (search, { sha256 }, { box, page, drawn } = {}) =>
  (look) =>
    url("searches/{search}/files/{sha256}", {
      search,
      sha256,
      box: box?.join(),
      page,
      discreet: discreet() && !drawn,
      ...look,
    });

/** @param {string} src @param {string} alt */
function image(src, alt) {
  const node = h("img", { src, alt, loading: "lazy" });
  return set(node, { onerror: () => node.replaceWith(h("span.missing", t("not-shown"))) });
}

/** In discreet mode a picture is line art until it is asked for. @param {Source} source @param {string} alt */
export function picture(source, alt, size = 400) {
  if (!discreet()) return h("div.thumb", image(source({ size }), alt));
  const shown = image(source({ size, style: "line" }), "");
  const veil = h("button.thumb", { type: "button", "aria-label": t("reveal"), "aria-pressed": "false" }, shown);
  return set(veil, {
    onclick() {
      const revealed = veil.ariaPressed === "false";
      veil.ariaPressed = String(revealed);
      shown.src = source({ size, style: revealed ? "photo" : "line" });
    },
  });
}
