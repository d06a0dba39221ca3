// Words from the message catalogue, and numbers and times, in the reader's language.

/**
 * @typedef {string | {variable: string} | {message: string} | Choice} Piece
 * @typedef {{selector: Piece, variants: Record<string, Piece[]>, otherwise: string}} Choice
 * @typedef {Record<string, string | number | null | undefined>} Parameters
 */

/** @type {Record<string, Piece[]>} */
let catalogue = {};
let loaded = "";

/** @returns {string} */
export const language = () => localStorage.language ?? (navigator.language.startsWith("es") ? "es" : "en");

/** The browser's own variety of the language, where it has one, since that decides how dates are written. */
const locale = () =>
  navigator.languages.find((each) => each.startsWith(loaded)) ?? (loaded === "es" ? "es-MX" : "en-GB");

export async function loadWords() {
  const wanted = language();
  if (wanted === loaded) return;
  catalogue = await (await fetch(`/static/messages/${wanted}.json`)).json();
  loaded = wanted;
  document.documentElement.lang = wanted;
}

/** @param {Piece} piece @param {Parameters} parameters @returns {string | number} */
function resolved(piece, parameters) {
  if (typeof piece === "string") return piece;
  if ("variable" in piece) return parameters[piece.variable] ?? "";
  if ("message" in piece) return worded(piece.message, parameters);
  const value = resolved(piece.selector, parameters);
  const plural = typeof value === "number" ? new Intl.PluralRules(loaded).select(value) : "";
  const key = [String(value), plural].find((each) => Object.hasOwn(piece.variants, each)) ?? piece.otherwise;
  return joined(piece.variants[key], parameters);
}

/** @param {Piece[]} pattern @param {Parameters} parameters */
const joined = (pattern, parameters) =>
  pattern.map((piece) => resolved(piece, parameters).toLocaleString(locale())).join("");

const known = (/** @type {string} */ code) => Object.hasOwn(catalogue, code);

/** Any message of the catalogue. @param {string} code @param {Parameters} parameters @returns {string} */
export function worded(code, parameters = {}) {
  if (known(code)) return joined(catalogue[code], parameters);
  console.error(`The catalogue lacks ${code}`);
  return code;
}

/** A message of the pages' own, whose codes all start with "pages-". @param {string} code @param {Parameters} [parameters] */
export const t = (code, parameters) => worded(`pages-${code}`, parameters);

/**
 * The words for a name that the server gives, such as a region of the body. One that has none is shown as it is.
 * @param {string} kind The start of its code.
 * @param {string} name
 */
export function named(kind, name) {
  const code = `${kind}-${name.replace(/[ _]/g, "-")}`;
  return known(code) ? worded(code) : name;
}

/** The same among the pages' own messages. @param {string} kind @param {string} name */
export const term = (kind, name) => named(`pages-${kind}`, name);

export const whole = (/** @type {number} */ value) => value.toLocaleString(locale());

export const decimal = (/** @type {number} */ value, digits = 1) =>
  value.toLocaleString(locale(), { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const when = (/** @type {string} */ time) =>
  new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" }).replaceAll(" ", "\u00a0");

export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The parts that are not empty, on one line. @param {unknown[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** The catalogue's refusals and reasons start in lower case. An id or a file name at the start is left as it is. @param {string} text */
export const sentence = (text) => text.replace(/^\p{Ll}(?=\p{Ll}*( |,|$))/u, (first) => first.toUpperCase());

/** A date without a time, YYYY-MM-DD, is the same day everywhere. @param {string} date */
export const day = (date) => new Date(date).toLocaleDateString(locale(), { dateStyle: "medium", timeZone: "UTC" });
