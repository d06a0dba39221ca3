// Which page an address shows, and to whom.
import { explained, Refusal } from "./base/api.js";
import { byId, fill, refill, set } from "./base/dom.js";
import { address, currentAddress, onNavigation, refresh } from "./base/router.js";
import { discreet, may, resume, session } from "./base/session.js";
import { loadWords, t } from "./base/words.js";
import { accountPage, forcedPasswordPage, signInPage } from "./pages/account.js";
import { accountsPage } from "./pages/accounts.js";
import { auditPage } from "./pages/audit.js";
import { casesPage } from "./pages/cases.js";
import { comparePage } from "./pages/compare.js";
import { galleryPage } from "./pages/gallery.js";
import { importPage } from "./pages/import.js";
import { inboxPage } from "./pages/inbox.js";
import { intakePage } from "./pages/intake.js";
import { jobsPage } from "./pages/jobs.js";
import { leadPage } from "./pages/lead.js";
import { matchingPage } from "./pages/matching.js";
import { resultsPage } from "./pages/results.js";
import { reviewsPage } from "./pages/reviews.js";
import { searchPage } from "./pages/search.js";
import { subjectPage } from "./pages/subject.js";
import { button } from "./parts/controls.js";
import { drawFrame, keepCounting, updateCounts } from "./parts/frame.js";
import { heading, notice, toast } from "./parts/layout.js";

/**
 * @typedef {object} Destination
 * @property {string} path
 * @property {Page} page
 * @property {string} role The least that may see it. The server enforces roles; this only keeps the menu honest.
 * @property {[string, import("./parts/icons.js").Icon]} [menu] Its group and icon.
 * @property {string} [under] The menu's entry for a page that has none of its own.
 * @property {boolean} [tactful] Whether discreet mode may show it.
 */

/** @type {Destination[]} */
const DESTINATIONS = [
  { path: "search", page: searchPage, role: "examiner", menu: ["casework", "search"], tactful: true },
  { path: "inbox", page: inboxPage, role: "viewer", menu: ["casework", "inbox"] },
  { path: "reviews", page: reviewsPage, role: "examiner", menu: ["casework", "review"] },
  { path: "cases", page: casesPage, role: "viewer", menu: ["casework", "cases"] },
  { path: "gallery", page: galleryPage, role: "viewer", menu: ["records", "gallery"], tactful: true },
  { path: "intake", page: intakePage, role: "examiner", menu: ["records", "add"] },
  { path: "import", page: importPage, role: "examiner", menu: ["records", "table"] },
  { path: "matching", page: matchingPage, role: "examiner", menu: ["records", "match"] },
  { path: "jobs", page: jobsPage, role: "examiner", menu: ["records", "clock"] },
  { path: "audit", page: auditPage, role: "administrator", menu: ["administration", "log"] },
  { path: "accounts", page: accountsPage, role: "administrator", menu: ["administration", "people"] },
  { path: "results", page: resultsPage, role: "viewer", under: "cases", tactful: true },
  { path: "compare", page: comparePage, role: "viewer", under: "cases", tactful: true },
  { path: "subject", page: subjectPage, role: "viewer", under: "gallery" },
  { path: "lead", page: leadPage, role: "viewer", under: "inbox" },
  { path: "account", page: accountPage, role: "partner" },
];

const main = byId("page");
let leaving = new AbortController();
let drawn = { audience: "", address: "" };

/** Draws the menu and gives the page. An address that may not be shown is replaced, since it can hold an id. @returns {Page} */
function choosePage() {
  if (!session.account || session.account.must_change_password) {
    drawFrame([], "");
    return session.account ? forcedPasswordPage : signInPage;
  }
  // Accounts and the log are the whole gallery's.
  const limited = Boolean(session.account.collections);
  const allowed = DESTINATIONS.filter(
    ({ role, tactful }) => may(role) && (tactful || !discreet()) && !(limited && role === "administrator"),
  );
  const { name, parts, values } = currentAddress();
  const chosen = allowed.find(({ path }) => path === name) ?? allowed[0] ?? DESTINATIONS[DESTINATIONS.length - 1];
  if (chosen.path !== name) history.replaceState(null, "", address(chosen.path));
  else if (discreet()) history.replaceState(null, "", address([name, ...parts].join("/"), { offset: values.offset }));
  const entries = allowed.flatMap(({ path, menu }) => (menu ? [{ path, group: menu[0], icon: menu[1] }] : []));
  drawFrame(entries, chosen.under ?? chosen.path);
  return chosen.page;
}

/** What one person or mode was shown goes at once, before anything is fetched for the next. */
function clearForNewAudience() {
  const audience = `${session.account?.id} ${discreet()}`;
  if (audience === drawn.audience) return;
  drawn = { audience, address: "" };
  fill(main);
  fill(byId("notices"));
  document.querySelector("dialog")?.remove();
}

/** @param {AbortSignal} signal @returns {Promise<Child>} */
async function contents(signal) {
  try {
    if (!session.account) await resume();
    if (signal.aborted) return null;
    clearForNewAudience();
    const page = choosePage();
    return await page({ ...currentAddress(), signal });
  } catch (error) {
    const again = button(t("try-again"), refresh);
    return [heading(t("page-failed"), { actions: again }), notice("problem", explained(error))];
  }
}

async function draw() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  clearForNewAudience();
  set(main, { "aria-busy": "true" });
  await loadWords().catch(console.warn);
  const content = await contents(signal);
  if (signal.aborted) return;
  set(main, { "aria-busy": false });
  if (drawn.address !== location.hash) document.querySelector("dialog")?.remove();
  if (drawn.address.split("?")[0] === (location.hash || "#").split("?")[0]) refill(main, content);
  else {
    fill(main, content);
    /** @type {HTMLElement} */ (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
  }
  if (drawn.address !== (location.hash || "#")) scrollTo(0, 0);
  drawn.address = location.hash || "#";
  // The browser's history keeps titles, so they name no record.
  const section = document.querySelector("#menu nav [aria-current]")?.childNodes[1].textContent;
  document.title = section ? `${section} · inkmatch` : "inkmatch";
  await updateCounts();
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal && event.reason.status === 401)) toast(explained(event.reason), "problem");
  event.preventDefault();
});
// A file dropped beside its zone would otherwise replace the workbench.
for (const name of ["dragover", "drop"]) {
  addEventListener(
    name,
    (event) => /** @type {DragEvent} */ (event).dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}
onNavigation(draw);
keepCounting();
draw();
