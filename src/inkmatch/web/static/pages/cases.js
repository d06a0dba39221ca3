// Saved searches, found by part of their case's reference.
import { get, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { address } from "../base/router.js";
import { may } from "../base/session.js";
import { dotted, t, when } from "../base/words.js";
import { button, field, input } from "../parts/controls.js";
import { grade, inBrief } from "../parts/evidence.js";
import { askToErase } from "../parts/forms.js";
import { attempt, empty, heading, table } from "../parts/layout.js";
import { filters, pager } from "../parts/listing.js";

const SIZE = 30;

/** @param {Schemas["KeptProbe"]} probe */
const asked = (probe) =>
  dotted(
    probe.photos.length && t("photo-count", { count: probe.photos.length }),
    probe.sketch && t("sketch"),
    probe.face_sketch && t("face-sketch"),
    inBrief({ ...probe, description: probe.text }),
  );

/** @param {Schemas["ListedSearch"]} search */
function row({ id, case: name, time, actor, probes, subject, best }) {
  const erase = () =>
    askToErase(t("cases-erase"), t("cases-erase-means"), name, () => send("delete", "cases", { case: name }));
  const searched = [subject && t("cases-for", { subject }), ...probes.map(asked)].filter(Boolean).join("; ");
  return [
    h("a", { href: address(`results/${id}`) }, h("b", name)),
    h("p.clipped", searched),
    best ? h("div.row", best.subject, grade(best)) : h("span.muted", t("results-none")),
    h("div.stack.tight", h("span", when(time)), h("small", actor)),
    may("administrator") && h("div.row", button(t("cases-erase"), erase, { tone: "quiet" })),
  ];
}

/** @param {Values} values */
async function listing(values) {
  const searches = await get("searches", { ...values, limit: SIZE });
  const header = [t("case"), t("cases-searched"), t("cases-found"), t("time"), ""];
  return [
    searches.length ? table(header, searches.map(row)) : empty(t(values.name ? "nothing-matches" : "cases-none")),
    pager("cases", values, { size: SIZE, shown: searches.length }),
  ];
}

/** @type {Page} */
export const casesPage = async ({ values }) => [
  heading(t("menu-cases"), { below: t("cases-intro") }),
  filters("cases", {}, field(t("cases-part"), input("name", { value: values.name }))),
  await attempt(() => listing(values)),
];
