// The audit log, in the reader's own time zone.
import { get, Refusal } from "../base/api.js";
import { h } from "../base/dom.js";
import { address } from "../base/router.js";
import { dotted, t, term, timeZone, when } from "../base/words.js";
import { aidLabel } from "../parts/aids.js";
import { field, input, linkButton, select } from "../parts/controls.js";
import { attempt, empty, heading, table } from "../parts/layout.js";
import { filters } from "../parts/listing.js";

const SIZE = 50;
const MOST_NAMED = 5;
const ACTIONS = [
  "search",
  "view",
  "list",
  "enrol",
  "change",
  "review",
  "decide",
  "export",
  "erase",
  "watch",
  "job",
  "account",
  "sign-in",
  "sign-in refused",
  "sign-out",
  "read log",
];

/** A moment of a local day, as an instant. @param {string | undefined} date @param {string} time */
function instant(date, time) {
  if (!date) return null;
  const moment = new Date(`${date}T${time}`);
  if (Number.isNaN(moment.getTime())) throw new Refusal(t("field-invalid", { field: date }));
  return moment.toISOString();
}

/** @param {unknown} value @returns {string[]} */
const texts = (value) => [value].flat().filter((each) => typeof each === "string");

/** @param {Schemas["Event"]} event */
function particulars({ details, probe_text }) {
  return dotted(
    texts(details.what)
      .map((each) => term("audit-what", term("change", each)))
      .join(", "),
    ...texts(details.state).map((each) => term("state", each)),
    ...texts(details.role).map((each) => term("role", each)),
    texts(details.collections).join(", "),
    texts([details.probes, details.against]).join(" / "),
    texts(details.aids).map(aidLabel).join(", "),
    texts(details.through).join(),
    probe_text,
  );
}

/** @param {Schemas["Event"]} event */
function row(event) {
  const { subjects, account, probe } = event;
  const more = subjects.length - MOST_NAMED;
  const about = dotted(
    account && t("audit-account", { name: account }),
    event.case && t("case-named", { name: event.case }),
    probe && t("cases-for", { subject: probe }),
    subjects.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` ${t("audit-more", { count: more })}` : ""),
  );
  const action = h("div.stack.tight", h("b", term("action", event.action)), h("small.clipped", particulars(event)));
  return [String(event.number), when(event.time), event.actor, action, about];
}

/** @param {Values} values */
async function listing(values) {
  const days = { since: instant(values.since, "00:00:00"), until: instant(values.until, "23:59:59.999") };
  const { head, entries } = await get("audit", { ...values, ...days, limit: SIZE });
  const header = [t("audit-number"), t("time"), t("audit-by"), t("audit-action"), t("audit-about")];
  const from = (/** @type {number | undefined} */ before) => address("audit", { ...values, before });
  return [
    entries.length ? table(header, entries.map(row)) : empty(t("nothing-matches")),
    h(
      "div.pager",
      h("small", t("audit-head", { number: String(head.number) }), " ", h("code", head.hash)),
      h(
        "div.row",
        values.before && linkButton(t("audit-newest"), from(undefined), { icon: "previous" }),
        entries.length === SIZE && linkButton(t("audit-older"), from(entries.at(-1)?.number), { icon: "next" }),
      ),
    ),
  ];
}

/** @type {Page} */
export async function auditPage({ values }) {
  /** @param {string} label @param {string} name */
  const filter = (label, name, type = "text") => field(label, input(name, { value: values[name], type }));
  const actions = [["", t("audit-any-action")], ...ACTIONS.map((each) => [each, term("action", each)])];
  return [
    heading(t("menu-audit"), { below: t("audit-zone", { zone: timeZone() }) }),
    filters(
      "audit",
      {},
      filter(t("audit-by"), "actor"),
      field(t("audit-action"), select("action", actions, values.action)),
      filter(t("id"), "subject"),
      filter(t("case"), "case"),
      filter(t("audit-from"), "since", "date"),
      filter(t("audit-to"), "until", "date"),
    ),
    await attempt(() => listing(values)),
  ];
}
