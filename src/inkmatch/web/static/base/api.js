// The HTTP API. Whatever goes wrong becomes a Refusal, worded for the reader.
import { language, sentence, t } from "./words.js";

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if no answer came. @param {string} [code] */
  constructor(message, status = 0, code) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** What to tell the reader of an error. One that is no refusal is a fault in the pages. @param {unknown} error */
export function explained(error) {
  if (error instanceof Refusal) return sentence(error.message);
  console.error(error);
  return t("unexpected");
}

/** Set by `session.js`. */
export const caller = { csrf: "", onSignedOut() {} };

/** "?a=1&b=2", without the empty values. A list is given as a repeated parameter. @param {Query} values */
export function query(values) {
  const pairs = Object.entries(values)
    .flatMap(([name, value]) => [value].flat().map((each) => [name, each]))
    .filter(([, value]) => value || value === 0);
  return pairs.length ? `?${new URLSearchParams(pairs.map((pair) => pair.map(String)))}` : "";
}

/** The values fill the route's {places}, and the rest make its query. @param {Route} route @param {Query} values */
export function url(route, values = {}) {
  const rest = { ...values };
  const path = route.replace(/\{(\w+)\}/g, (_, name) => {
    delete rest[name];
    return encodeURIComponent(String(values[name]));
  });
  return `/api/v1/${path}${query(rest)}`;
}

/** @param {string} method @param {string} address @param {object} [body] */
async function request(method, address, body) {
  /** @type {Values} */
  const headers = { "X-CSRF-Token": caller.csrf, "Accept-Language": language() };
  const isJson = body && !(body instanceof FormData);
  if (isJson) headers["Content-Type"] = "application/json";
  const sent = isJson ? JSON.stringify(body) : /** @type {FormData | undefined} */ (body);
  const response = await fetch(address, { method, headers, body: sent }).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401) caller.onSignedOut();
  // A proxy's refusal is a page of its own, and has no detail.
  const { detail, code } = await response.json().catch(() => ({}));
  if (typeof detail === "string") throw new Refusal(detail, response.status, code);
  if ([502, 503, 504].includes(response.status)) unreachable();
  throw new Refusal(t(response.status === 413 ? "too-large" : "server-failed"), response.status);
}

/** @returns {never} */
function unreachable() {
  throw new Refusal(t("unreachable"));
}

/**
 * @template {Route} Path
 * @template {"get" | "post" | "put" | "patch" | "delete"} Method
 * @param {Method} method
 * @param {Path} route
 * @param {Query} [values]
 * @param {object} [body]
 * @returns {Promise<Answer<Path, Method>>}
 */
export async function send(method, route, values, body) {
  const response = await request(method.toUpperCase(), url(route, values), body);
  return JSON.parse((await response.text().catch(unreachable)) || "null");
}

/**
 * @template {Route} Path
 * @param {Path} route
 * @param {Query} [values]
 */
export const get = (route, values) => send("get", route, values);

/** A form to upload, without its empty values. @param {Query} values */
export function multipart(values) {
  const body = new FormData();
  for (const [name, value] of Object.entries(values)) {
    for (const each of [value].flat()) {
      if (each instanceof File) body.append(name, each, each.webkitRelativePath || each.name);
      else if (each) body.append(name, String(each));
    }
  }
  return body;
}

/**
 * @param {Route} route
 * @param {Query} values
 * @param {{name?: string, body?: FormData}} options A body makes it a POST. By default the server names the file.
 */
export async function fetchFile(route, values, { name, body }) {
  const response = await request(body ? "POST" : "GET", url(route, values), body);
  const given = response.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1];
  const data = await response.blob().catch(unreachable);
  return new File([data], name ?? given ?? "", { type: data.type });
}

/** Saves an answer as a file. A plain link would show a refusal as raw JSON. @param {Route} route @param {Query} values @param {FormData} [body] */
export async function download(route, values, body) {
  const file = await fetchFile(route, values, { body });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
