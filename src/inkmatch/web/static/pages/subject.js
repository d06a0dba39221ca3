// One subject: its record, tattoos, photos, leads and history.
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { address } from "../base/router.js";
import { may } from "../base/session.js";
import { t } from "../base/words.js";
import { collectionNames } from "../parts/collections.js";
import { button, tabs } from "../parts/controls.js";
import { grade, stateBadge } from "../parts/evidence.js";
import { heading, panel } from "../parts/layout.js";
import { closedBadge, particularsLine } from "../parts/subjects.js";
import { historyTable } from "./subject/history.js";
import { photoPanels } from "./subject/photos.js";
import { askSearch, recordPanel, upkeepPanel } from "./subject/record.js";
import { wordsPanel } from "./subject/words.js";

const STATES = ["open", "set-aside", "excluded", "identified"];
const MOST_LEADS = 20;

/** @param {string} name */
async function leadsPanel(name) {
  const { leads, total } = await get("leads", { subject: name, state: STATES, limit: MOST_LEADS });
  const rows = leads.map((lead) => {
    const other = lead.probe === name ? lead.subject : lead.probe;
    const link = h("a", { href: address("lead", { a: lead.probe, b: lead.subject }) }, h("b", other));
    return h("li", h("div.row", link, stateBadge(lead.state)), h("div.row", grade(lead)));
  });
  return panel(
    t("subject-leads"),
    rows.length ? h("ul.timeline", rows) : h("p.muted", t("subject-no-leads")),
    total > rows.length && h("a", { href: address("inbox", { name }) }, t("subject-all-leads")),
  );
}

/** @param {Schemas["Subject"]} subject @param {string[]} collections @param {AbortSignal} signal */
async function overview(subject, collections, signal) {
  const leads = await leadsPanel(subject.name);
  return h(
    "div.with-aside",
    h("div.stack", wordsPanel(subject), photoPanels(subject, signal)),
    h("div.stack", recordPanel(subject, collections), leads, may("examiner") && upkeepPanel(subject)),
  );
}

/** @type {Page} */
export async function subjectPage({ values, signal }) {
  const [subject, collections] = await Promise.all([get("subject", { id: values.id }), collectionNames()]);
  const id = subject.name;
  const past = values.view === "history";
  const search = () => askSearch(subject, collections);
  return [
    heading(id, {
      above: h("a", { href: address("gallery", { collection: subject.collection }) }, subject.collection),
      below: particularsLine(subject),
      badges: closedBadge(subject.status),
      actions: may("examiner") && button(t("subject-search"), search, { icon: "search", tone: "primary" }),
    }),
    tabs(id, [
      { label: t("record"), href: address("subject", { id }), current: !past },
      { label: t("history-title"), href: address("subject", { id, view: "history" }), current: past },
    ]),
    past ? historyTable(id, await get("subject/history", { id })) : await overview(subject, collections, signal),
  ];
}
