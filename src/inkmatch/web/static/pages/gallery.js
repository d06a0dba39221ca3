// Browsing the gallery's subjects.
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { address } from "../base/router.js";
import { discreet, may } from "../base/session.js";
import { t } from "../base/words.js";
import { collectionField, collectionNames } from "../parts/collections.js";
import { check, field, input, linkButton, select } from "../parts/controls.js";
import { attempt, badge, empty, heading, notice } from "../parts/layout.js";
import { filters, pager } from "../parts/listing.js";
import { picture, tattooSource } from "../parts/pictures.js";
import { brief, conditions, inked, subjectAddress } from "../parts/subjects.js";

const SIZE = 24;

/** @param {Schemas["Subject"]} subject */
function card(subject) {
  if (discreet()) return inked(subject).map(({ id }) => h("li.panel.card", picture(tattooSource(id), "")));
  const title = h("h2", h("a.opens", { href: subjectAddress(subject.name) }, subject.name));
  const unboxed = subject.tattoos.some(({ box_source }) => box_source === "none");
  return h("li.panel.card", brief(subject, title), unboxed && h("p", badge(t("gallery-needs-box"), "care")));
}

const ways = () =>
  may("examiner") &&
  !discreet() && [
    linkButton(t("menu-import"), address("import"), { icon: "table" }),
    linkButton(t("menu-intake"), address("intake"), { icon: "add", tone: "primary" }),
  ];

/** @param {Values} values */
async function listing(values) {
  const { subjects, total } = await get("subjects", { ...values, where: conditions(values.where), limit: SIZE });
  const cards = subjects.flatMap((each) => card(each));
  const nothing = discreet() ? "results-no-pictures" : Object.keys(values).length ? "nothing-matches" : "gallery-empty";
  return [
    cards.length ? h(discreet() ? "ul.cards" : "ul.cards.wide", cards) : empty(t(nothing)),
    pager("gallery", values, { size: SIZE, shown: subjects.length, total }),
  ];
}

/** @type {Page} */
export async function galleryPage({ values }) {
  const [collections, list] = await Promise.all([collectionNames(), attempt(() => listing(values))]);
  const statuses = [["", t("gallery-any-status")], ...["open", "closed"].map((each) => [each, t(`status-${each}`)])];
  return [
    heading(t("menu-gallery"), { actions: ways() }),
    discreet()
      ? notice("info", t("discreet-caution"))
      : filters(
          "gallery",
          {},
          field(t("id-part"), input("name", { value: values.name })),
          collectionField(collections, values.collection),
          field(t("status"), select("status", statuses, values.status)),
          field(t("filter"), input("where", { value: values.where, placeholder: t("filter-example") })),
          check("undetected", t("gallery-needs-box"), { checked: Boolean(values.undetected) }),
        ),
    list,
  ];
}
