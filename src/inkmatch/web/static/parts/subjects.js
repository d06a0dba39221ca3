// What several pages say of a subject: its link, its sex, age and dates, and its record in brief.
import { h } from "../base/dom.js";
import { address } from "../base/router.js";
import { day, dotted, t } from "../base/words.js";
import { field, input, select } from "./controls.js";
import { inBrief } from "./evidence.js";
import { badge } from "./layout.js";
import { picture, tattooSource } from "./pictures.js";

export const PARTICULARS = /** @type {const} */ (["sex", "age", "last_seen", "found"]);

export const subjectAddress = (/** @type {string} */ id) => address("subject", { id });
export const subjectLink = (/** @type {string} */ id) => h("a", { href: subjectAddress(id) }, id);
export const closedBadge = (/** @type {string} */ status) => status === "closed" && badge(t("status-closed"), "care");
export const particularLabel = (/** @type {string} */ name) => t(`particular-${name.replace("_", "-")}`);

/** "a=1; b=2" as its parts. @param {string | undefined} text */
export const conditions = (text) => text?.split(";").map((each) => each.trim());

/** As a form holds them. @param {Schemas["Particulars"]} particulars @returns {Values} */
export function particularValues({ sex, age_from: from, age_to: to, last_seen, found }) {
  const open = typeof to === "number" ? `0-${to}` : typeof from === "number" ? `${from}+` : "";
  const age = typeof from === "number" && typeof to === "number" ? [...new Set([from, to])].join("-") : open;
  return { sex: sex ?? "", age, last_seen: last_seen ?? "", found: found ?? "" };
}

/** As they are read, each empty if it is not stated. @param {Schemas["Subject"]} subject */
export function particularTexts({ particulars }) {
  const { sex, age, last_seen, found } = particularValues(particulars);
  return { sex: sex && t(`sex-${sex}`), age, last_seen: last_seen && day(last_seen), found: found && day(found) };
}

/** @param {Schemas["Subject"]} subject */
export function particularsLine(subject) {
  const { sex, age, last_seen, found } = particularTexts(subject);
  return dotted(
    sex,
    age && t("brief-age", { age }),
    last_seen && t("brief-last-seen", { date: last_seen }),
    found && t("brief-found", { date: found }),
  );
}

/** @param {Values} values @param {(control: Control) => Control} bind */
export function particularsFields(values, bind = (control) => control) {
  const sexes = [["", t("not-stated")], ...["female", "male"].map((each) => [each, t(`sex-${each}`)])];
  const controls = {
    sex: select("sex", sexes, values.sex),
    age: input("age", { value: values.age, placeholder: t("age-example") }),
    last_seen: input("last_seen", { type: "date", value: values.last_seen }),
    found: input("found", { type: "date", value: values.found }),
  };
  return PARTICULARS.map((name) => field(particularLabel(name), bind(controls[name])));
}

/** Its tattoos that are boxed in a photo. @param {Schemas["Subject"]} subject */
export const inked = ({ tattoos }) =>
  tattoos.filter(({ photo, box_source }) => photo && !photo.face && box_source !== "none");

/** All that is written of its tattoos. @param {Schemas["Subject"]} subject */
export const allWords = ({ tattoos }) =>
  tattoos
    .map(({ notes }) => inBrief(notes))
    .filter(Boolean)
    .join("; ");

/** @param {Schemas["Subject"]} subject @param {number | null} [preferred] The tattoo to show, if it has a photo. */
export function cover(subject, preferred) {
  const pictured = subject.tattoos.filter(({ photo }) => photo);
  const tattoo = pictured.find(({ id }) => id === preferred) ?? inked(subject)[0] ?? pictured[0];
  return tattoo && picture(tattooSource(tattoo.id), "");
}

/** @param {Schemas["Subject"]} subject @param {Child} title @param {number | null} [tattoo] */
export const brief = (subject, title, tattoo) =>
  h(
    "div.brief",
    cover(subject, tattoo),
    h(
      "div.stack.tight",
      h("div.row", title, h("small", subject.collection), closedBadge(subject.status)),
      h("small", particularsLine(subject)),
      h("p.clipped", allWords(subject)),
    ),
  );

/** Each of its tattoos, as a picture or in words. @param {Schemas["Subject"]} subject @param {number[]} except */
export function tattooList(subject, except = []) {
  const tattoos = subject.tattoos.filter(({ id }) => !except.includes(id));
  const pictures = tattoos.flatMap(({ id, photo }) => (photo ? picture(tattooSource(id), photo.name) : []));
  const texts = tattoos.map(({ notes }) => inBrief(notes)).filter(Boolean);
  const written = texts.map((text) => h("li", text));
  if (!pictures.length && !texts.length) return h("span.muted", t("none-on-record"));
  return h("div.stack", pictures.length > 0 && h("div.strip", pictures), texts.length > 0 && h("ul.bullets", written));
}

/** Its fields, but for those that are shown as its particulars or status. One that could not be read stays. @param {Schemas["Subject"]} subject */
export function otherFields({ fields, particulars }) {
  const read = particularValues(particulars);
  return Object.entries(fields).filter(([name]) => name !== "status" && !(Object.hasOwn(read, name) && read[name]));
}
