// English is the key of each text; Spanish is looked up.
import spanish from "./spanish.js";

export const language = () => localStorage.language ?? (navigator.language.startsWith("es") ? "es" : "en");

export function t(text, ...values) {
  const chosen = language() === "es" && Object.hasOwn(spanish, text) ? spanish[text] : text;
  return chosen.replace(/\{(\d)\}/g, (whole, place) => values[place] ?? whole);
}
