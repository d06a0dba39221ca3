// The work list of leads, the strongest first.
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { address } from "../base/router.js";
import { may } from "../base/session.js";
import { t, whole } from "../base/words.js";
import { collectionField, collectionNames } from "../parts/collections.js";
import { field, input, linkButton, select, tabs } from "../parts/controls.js";
import { empty, heading } from "../parts/layout.js";
import { leadRow, leadsCaution, liveList } from "../parts/leads.js";
import { filters, pager } from "../parts/listing.js";

const SIZE = 20;
const STATES = ["open", "set-aside", "excluded", "identified", "lapsed"];

/** @param {Values} values */
function nothing({ state, strength, collection, name, offset }) {
  if (state || strength || collection || name || offset) return empty(t("nothing-matches"));
  return empty(t("inbox-empty"), may("examiner") && linkButton(t("inbox-set-up"), address("matching")));
}

/** @param {Values} values */
async function listing(values) {
  const [counts, { leads, total }] = await Promise.all([get("counts"), get("leads", { ...values, limit: SIZE })]);
  const current = values.state ?? "open";
  const tab = (/** @type {string} */ state) => ({
    label: t(`inbox-${state}`),
    href: address("inbox", { ...values, offset: null, state: state !== "open" && state }),
    current: state === current,
    count: whole(counts.by_state[state] ?? 0),
  });
  const { strong = 0, possible = 0 } = counts.by_strength;
  const rows = leads.map((lead, place) => leadRow(lead, address("inbox", values), Number(values.offset ?? 0) + place));
  return [
    tabs(t("inbox-states"), STATES.filter((state) => state !== "lapsed" || counts.by_state.lapsed).map(tab)),
    current === "open" && strong + possible > 0 && h("p.muted", t("inbox-totals", { strong, possible })),
    rows.length ? h("ul.stack", rows) : nothing(values),
    pager("inbox", values, { size: SIZE, shown: leads.length, total }),
  ];
}

/** @type {Page} */
export async function inboxPage({ values, signal }) {
  const [collections, list] = await Promise.all([collectionNames(), liveList(signal, () => listing(values))]);
  const strengths = [
    ["", t("inbox-any-strength")],
    ...["strong", "possible"].map((each) => [each, t(`strength-${each}`)]),
  ];
  return [
    heading(t("menu-inbox")),
    filters(
      "inbox",
      { state: values.state },
      field(t("id-part"), input("name", { value: values.name })),
      collectionField(collections, values.collection),
      field(t("strength"), select("strength", strengths, values.strength)),
    ),
    leadsCaution(),
    list,
  ];
}
