// Tattoo pictures, and what discreet mode makes of them.
import { url } from "./api.js";
import { h } from "./dom.js";
import { t } from "./language.js";

export const discreet = () => Boolean(sessionStorage.discreet);
export const tattooUrl = (id, values) => url(`tattoos/${id}/picture`, { discreet: discreet(), ...values });

export function image(src, alt) {
  const onerror = (event) => event.target.replaceWith(h("span.missing", t("Not shown")));
  return h("img", { src, alt, loading: "lazy", onerror });
}

// In discreet mode a picture is line art until it is asked for.
export function veiled(source, alt) {
  if (!discreet()) return h("div.thumb", image(source("photo"), alt));
  const picture = image(source("line"), t("Tattoo"));
  const onclick = () => (picture.src = source(picture.src.includes("style=line") ? "photo" : "line"));
  return h("button.thumb", { type: "button", onclick, title: t("Show or hide the photo") }, picture);
}

export const thumbnail = (id, alt, values) => veiled((style) => tattooUrl(id, { size: 320, style, ...values }), alt);
