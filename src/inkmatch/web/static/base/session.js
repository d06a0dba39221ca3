// Who is signed in, and discreet mode. Nothing of one person's work is left for the next, in any tab.
import { caller, get, Refusal, send } from "./api.js";
import { destroyDrafts, openDrafts } from "./drafts.js";
import { refresh } from "./router.js";

const ROLES = ["partner", "viewer", "examiner", "administrator"];
const otherTabs = new BroadcastChannel("session");

/** `ended` says that the session ran out, or was ended by someone else, while this tab was open. */
export const session = { account: /** @type {Answer<"session", "get"> | null} */ (null), ended: false };

export const may = (/** @type {string} */ role) => ROLES.indexOf(session.account?.role ?? "") >= ROLES.indexOf(role);

/** Loads the workbench anew at its first page, which drops all that is in memory. @returns {Promise<never>} */
function startAfresh() {
  sessionStorage.clear();
  history.replaceState(null, "", "/");
  location.reload();
  return new Promise(() => {});
}

/** Asks the server who is signed in. A cut network is not a sign-out, and is thrown. */
export async function resume() {
  const account = await get("session").catch((error) => {
    if (error instanceof Refusal && error.status === 401) return null;
    throw error;
  });
  if (!account) return;
  const person = String(account.id);
  if (localStorage.discreet !== person) localStorage.removeItem("discreet");
  if ((sessionStorage.person ?? person) !== person) await startAfresh();
  sessionStorage.person = person;
  if (account.csrf !== caller.csrf) await openDrafts(account.csrf);
  caller.csrf = account.csrf;
  Object.assign(session, { account, ended: false });
}

/** Call after signing in, or after anything else that changes the session. */
export async function sessionChanged() {
  otherTabs.postMessage("changed");
  await resume();
}

export async function signOut() {
  await send("delete", "session");
  await destroyDrafts();
  localStorage.removeItem("discreet");
  otherTabs.postMessage("signed out");
  await startAfresh();
}

caller.onSignedOut = () => {
  if (!session.account) return;
  Object.assign(session, { account: null, ended: true });
  refresh();
};

/** @param {MessageEvent} event */
otherTabs.onmessage = async ({ data }) => {
  if (data === "signed out") await startAfresh();
  await resume();
  await refresh();
};

/** It holds in every tab until it is turned off or its user signs out, even if the session ends meanwhile. */
export const discreet = () => Boolean(localStorage.discreet);

/** @param {boolean} on */
export function setDiscreet(on) {
  if (on) localStorage.discreet = session.account?.id;
  else localStorage.removeItem("discreet");
  return refresh();
}

addEventListener("storage", ({ key }) => ["discreet", "language"].includes(key ?? "") && refresh());
