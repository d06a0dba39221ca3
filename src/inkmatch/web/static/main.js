// The frame around every page, and which page an address shows.
import { accountsPage, auditPage, signInPage } from "./administration.js";
import { get, may, redraw, send, session } from "./api.js";
import { comparePage } from "./compare.js";
import { button, fill, h } from "./dom.js";
import { galleryPage, subjectPage } from "./gallery.js";
import { inboxPage, jobsPage } from "./jobs.js";
import { language, t } from "./language.js";
import { discreet } from "./pictures.js";
import { casesPage, resultsPage } from "./results.js";
import { searchPage } from "./search.js";

// Address, page, the role that it needs, its name in the menu, and whether discreet mode may show it.
const PAGES = [
  ["search", searchPage, "examiner", "Search", true],
  ["cases", casesPage, "viewer", "Cases"],
  ["gallery", galleryPage, "viewer", "Gallery", true],
  ["inbox", inboxPage, "viewer", "Inbox"],
  ["jobs", jobsPage, "examiner", "Uploads and jobs"],
  ["audit", auditPage, "administrator", "Audit log"],
  ["accounts", accountsPage, "administrator", "Accounts"],
  ["results", resultsPage, "viewer", null, true],
  ["compare", comparePage, "viewer", null, true],
  ["subject", subjectPage, "viewer"],
];
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
let leaving = new AbortController();

function toggle(storage, key, value) {
  storage[key] = value;
  redraw();
}

async function signOut() {
  await send("DELETE", "session");
  location.replace("/");
}

function frame(pages, current) {
  const links = pages
    .filter((page) => page[3])
    .map(([path, , , name]) => h("a", { href: `#/${path}`, "aria-current": path === current && "page" }, t(name)));
  const spanish = language() === "es";
  document.documentElement.lang = language();
  document.body.classList.toggle("discreet", discreet());
  fill(
    header,
    h("span.brand", "ink", h("b", "match")),
    h("nav", links),
    session.account &&
      h(
        "button.quiet",
        {
          "aria-pressed": String(discreet()),
          onclick: () => toggle(sessionStorage, "discreet", discreet() ? "" : "on"),
        },
        t("Discreet mode"),
      ),
    h(
      "button.quiet",
      { onclick: () => toggle(localStorage, "language", spanish ? "en" : "es") },
      spanish ? "English" : "Español",
    ),
    session.account && [h("span.who", session.account.name), button("Sign out", signOut)],
  );
}

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [address, search] = location.hash.slice(2).split("?");
  const [name, ...parts] = address.split("/");
  fill(main, h("p.empty", { "aria-busy": "true" }, t("Loading")));
  session.account ??= await get("session").catch(() => null);
  const pages = PAGES.filter(([, , role, , tactful]) => may(role) && (tactful || !discreet()));
  const [path, page] = pages.find(([path]) => path === name) ?? pages[0] ?? [null, signInPage];
  frame(pages, path);
  let content;
  try {
    content = await page({ name, parts, values: Object.fromEntries(new URLSearchParams(search)), signal });
  } catch (error) {
    content = h("div.empty", h("p.problem", { role: "alert" }, error.message), button("Try again", redraw));
  }
  if (signal.aborted) return;
  fill(main, content);
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
}

addEventListener("hashchange", show);
show();
