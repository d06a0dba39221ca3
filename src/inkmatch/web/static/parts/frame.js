// The menu beside every page, with its counts, and the notice that the server cannot be reached.
import { get, Refusal } from "../base/api.js";
import { byId, fill, h, refill } from "../base/dom.js";
import { poll } from "../base/polling.js";
import { address, refresh } from "../base/router.js";
import { discreet, may, session, setDiscreet, signOut } from "../base/session.js";
import { language, t, whole } from "../base/words.js";
import { button, linkButton } from "./controls.js";
import { notice } from "./layout.js";

/** @typedef {{path: string, group: string, icon: import("./icons.js").Icon}} MenuEntry */

const COUNT_EVERY = 4000;
/** By the path of the page that lists them. @type {Record<string, HTMLElement>} */
const counters = { inbox: h("span.count"), reviews: h("span.count") };
const offline = h("div.offline");
let lastCounts = "";

/** Fires "change" when there is new work, so that an open list can show it. */
export const workload = new EventTarget();

/** Also how an idle tab learns that its session has ended. */
export async function updateCounts() {
  if (!session.account || session.account.must_change_password) return;
  try {
    if (!may("viewer")) return void (await get("session"));
    const counts = await get("counts");
    const waiting = { inbox: counts.by_state.open, reviews: counts.awaiting };
    for (const [path, count] of Object.entries(waiting)) fill(counters[path], count > 0 && whole(count));
    offline.remove();
    const changed = lastCounts && lastCounts !== JSON.stringify(counts);
    lastCounts = JSON.stringify(counts);
    if (changed) workload.dispatchEvent(new Event("change"));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.status && !offline.isConnected) byId("notices").prepend(fill(offline, notice("warning", t("offline"))));
  }
}

export function keepCounting() {
  poll(new AbortController().signal, () => COUNT_EVERY, updateCounts);
  document.addEventListener("visibilitychange", () => document.hidden || updateCounts());
}

function languageButton() {
  const [other, name] = language() === "es" ? ["en", "English"] : ["es", "Español"];
  function change() {
    localStorage.language = other;
    return refresh();
  }
  return button(name, change, { icon: "language", lang: other });
}

/** @param {MenuEntry[]} entries @param {string} current */
function links(entries, current) {
  return entries.map(({ path, group, icon }, place) => [
    group !== entries[place - 1]?.group && h("p.group", t(`menu-group-${group}`)),
    linkButton([t(`menu-${path}`), counters[path]], address(path), {
      icon,
      "aria-current": path === current && "page",
    }),
  ]);
}

/** @param {MenuEntry[]} entries @param {string} current The path of the entry to mark. */
export function drawFrame(entries, current) {
  const { account } = session;
  const brand = h("span.brand", "ink", h("b", "match"));
  document.body.classList.toggle("discreet", discreet());
  document.body.classList.toggle("signed-out", !account);
  if (!account) return refill(byId("menu"), brand, languageButton());

  function toggle() {
    opener.ariaExpanded = String(opener.ariaExpanded === "false");
  }
  const opener = button(t("menu"), toggle, { icon: "menu", class: "opener", "aria-expanded": "false", repeats: true });
  const own = { "aria-current": current === "account" && "page", title: t("account-title") };
  refill(
    byId("menu"),
    button(t("skip"), () => byId("page").focus(), { class: "skip" }),
    brand,
    opener,
    h(
      "div.menu-body",
      h("nav", { "aria-label": t("menu") }, links(entries, current)),
      h(
        "div.menu-foot",
        button(t("discreet"), () => setDiscreet(!discreet()), { icon: "veil", "aria-pressed": String(discreet()) }),
        languageButton(),
        !discreet() && linkButton(account.name, address("account"), { icon: "person", ...own }),
        button(t("sign-out"), signOut, { icon: "leave" }),
      ),
    ),
  );
}
