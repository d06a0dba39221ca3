// What awaits the reader's opinion, and where opinions differ.
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { address } from "../base/router.js";
import { t, whole } from "../base/words.js";
import { tabs } from "../parts/controls.js";
import { grade } from "../parts/evidence.js";
import { empty, heading, table } from "../parts/layout.js";
import { leadRow, liveList } from "../parts/leads.js";
import { pager } from "../parts/listing.js";

const SIZE = 20;
const QUEUES = /** @type {const} */ (["awaiting", "disputed"]);

/** @param {Schemas["CandidateReview"]} candidate */
const candidateRow = (candidate) => [
  h("a", { href: address(`compare/${candidate.search}/${candidate.rank}`) }, h("b", candidate.subject)),
  candidate.case,
  h("div.row", grade(candidate)),
  t("review-count", { count: candidate.opinions }),
];

/** The leads come first, and the pages go on through the candidates of searches. @param {Values} values */
async function listing(values) {
  const review = QUEUES.find((each) => each === values.review) ?? "awaiting";
  const offset = Number(values.offset ?? 0);
  const [counts, { leads, total }] = await Promise.all([get("counts"), get("leads", { review, offset, limit: SIZE })]);
  const rest = { review, offset: Math.max(0, offset - total), limit: SIZE - leads.length };
  const candidates = rest.limit ? await get("reviews", rest) : [];
  const tab = (/** @type {typeof review} */ queue) => ({
    label: t(`reviews-${queue}`),
    href: address("reviews", { review: queue }),
    current: queue === review,
    count: whole(counts[queue]),
  });
  const rows = leads.map((lead, place) =>
    leadRow(lead, address("reviews", values), Number(values.offset ?? 0) + place),
  );
  const header = [t("reviews-candidate"), t("case"), t("strength"), t("review-title")];
  const shown = leads.length + candidates.length;
  return [
    tabs(t("menu-reviews"), QUEUES.map(tab)),
    rows.length > 0 && h("ul.stack", rows),
    candidates.length > 0 && table(header, candidates.map(candidateRow)),
    !shown && empty(t(`reviews-none-${review}`)),
    pager("reviews", values, { size: SIZE, shown, total: counts[review] }),
  ];
}

/** @type {Page} */
export const reviewsPage = async ({ values, signal }) => [
  heading(t("menu-reviews"), { below: t("reviews-intro") }),
  await liveList(signal, () => listing(values)),
];
