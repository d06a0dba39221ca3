// The HTTP API, and who is signed in.
import { t } from "./language.js";

const ROLES = ["viewer", "examiner", "administrator"];
export const session = { account: null };
export const may = (role) => ROLES.indexOf(session.account?.role) >= ROLES.indexOf(role);

export function query(values) {
  const pairs = Object.entries(values).filter(([, value]) => value || value === 0);
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export const url = (path, values = {}) => `/api/v1/${path}${query(values)}`;
export const redraw = () => dispatchEvent(new Event("hashchange"));

export async function send(method, path, body, values) {
  const headers = { "X-CSRF-Token": session.account?.csrf ?? "" };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(url(path, values), { method, headers, body }).catch(() => {
    throw new Error(t("The server cannot be reached."));
  });
  const answer = await response.json().catch(() => null);
  if (response.status === 401 && session.account) {
    session.account = null;
    redraw();
  }
  if (!response.ok) throw new Error(t(answer?.detail ?? "The server could not do that."));
  return answer;
}

export const get = (path, values) => send("GET", path, null, values);

export const collections = async () => Object.keys((await get("info")).collections).map((name) => [name, name]);
