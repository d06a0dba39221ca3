// Saved searches: their list, and one search's candidates.
import { get, may, query, redraw, send, url } from "./api.js";
import { button, empty, field, form, h, heading, input, table, when } from "./dom.js";
import { t } from "./language.js";
import { discreet, thumbnail, veiled } from "./pictures.js";

export const strength = (name) => h(`span.badge.${name}`, t(name));
export const subjectLink = (id) => h("a", { href: `#/subject${query({ id })}` }, id);
export const showable = (candidate) =>
  !candidate.erased &&
  (!discreet() ||
    (candidate.photo &&
      candidate.detected &&
      !("face" in candidate.evidence.parts && Object.keys(candidate.evidence.parts).length === 1)));

// Each kind of evidence, with its points as a bar.
export function parts({ evidence }) {
  const rows = Object.entries(evidence.parts).map(([name, points]) =>
    h(
      "li",
      h("span", t(name)),
      h("meter", { min: 0, max: Math.max(10, points), value: Math.max(0, points), "aria-label": t(name) }),
      h("b", points.toFixed(1)),
    ),
  );
  const facts = [
    evidence.matched_points > 0 && t("{0} matched points", evidence.matched_points),
    evidence.mirrored && t("mirrored"),
    evidence.lettering_read && t("Machine-read: {0}", evidence.lettering_read),
    evidence.lettering_entered && t("Transcribed: {0}", evidence.lettering_entered),
  ];
  return [h("ul.parts", rows), h("small", facts.filter(Boolean).join(" · "))];
}

export const probeUrl = (saved, file, values) => url(`searches/${saved.id}/files/${file.sha256}`, values);

function probe(saved, evidence, number) {
  const picture = (file, values, caption) =>
    h(
      "figure",
      veiled((style) => probeUrl(saved, file, { size: 320, style, ...values }), t("Probe")),
      caption && h("figcaption", caption),
    );
  const found = saved.summary.probe_tattoos.filter(
    (each) => each.probe === number && !(discreet() && each.box_source === "none"),
  );
  const quality = ({ score, reasons }) =>
    `${t("Quality")} ${score.toFixed(2)}: ${reasons.map((reason) => t(reason)).join(", ") || t("adequate")}`;
  return [
    found.map((each) => picture(evidence.photos[each.photo], { box: each.box }, quality(each.quality))),
    [evidence.sketch, !discreet() && evidence.face_sketch].filter(Boolean).map((file) => picture(file)),
    words(evidence),
  ];
}

export function words({ text, lettering, location }) {
  const places = location
    .split("; ")
    .map((name) => t(name))
    .join(", ");
  return Object.entries({ Description: text, Lettering: lettering, Place: places }).map(
    ([name, value]) => value && h("p.said", h("small", t(name)), value),
  );
}

function card(saved, candidate) {
  if (candidate.erased) return h("article.card.erased", h("h3", `${candidate.rank}. ${t("erased")}`));
  const [href, opinions] = [`#/compare/${saved.id}/${candidate.rank}`, saved.opinions[candidate.rank] ?? []];
  const picture = candidate.photo
    ? thumbnail(candidate.tattoo, candidate.subject, { box: candidate.box })
    : h("div.thumb", h("span.missing", t("Described, no photo")));
  if (discreet()) return h("article.card", picture, h("h3", h("a", { href }, t("Tattoo {0}", candidate.rank))));
  return h(
    "article.card",
    h("a", { href, tabindex: -1 }, picture),
    h("h3", h("a", { href }, `${candidate.rank}. ${candidate.subject}`)),
    h(
      "div.row",
      strength(candidate.strength),
      h("span", t("{0} points", candidate.score.toFixed(1))),
      opinions.map(({ verdict }) => h("span.badge", t(verdict))),
      saved.withheld[candidate.rank] && h("span.badge", t("awaits a second opinion")),
    ),
    parts(candidate),
  );
}

export async function resultsPage({ parts: [id] }) {
  const saved = await get(`searches/${Number(id)}`);
  const cards = saved.candidates.filter((each) => showable(each) || !discreet()).map((each) => card(saved, each));
  const report = may("examiner") && h("a.button", { href: url(`searches/${saved.id}/report`) }, t("Report (PDF)"));
  return [
    discreet()
      ? heading(t("Tattoos"))
      : heading(
          t("Case {0}", saved.case),
          h(
            "small",
            t("{0} tattoos searched, {1}, by {2}", saved.summary.tattoos_searched, when(saved.time), saved.actor),
          ),
          report,
        ),
    !discreet() &&
      h(
        "ul.notes",
        saved.summary.notes.map((note) => h("li", t(note))),
      ),
    h(
      "div.results",
      h(
        "aside.panel",
        h("h2", t("Probe")),
        saved.probes.map((each, number) => probe(saved, each, number)),
      ),
      cards.length ? h("div.grid", cards) : empty("There are no candidates."),
    ),
  ];
}

export function pager(path, values, size, count) {
  const [offset, link] = [
    Number(values.offset ?? 0),
    (label, to) => h("a.button", { href: `#/${path}${query({ ...values, offset: to })}` }, t(label)),
  ];
  return h(
    "div.row.pager",
    offset > 0 && link("Previous", Math.max(0, offset - size)),
    count === size && link("Next", offset + size),
  );
}

export const filters = (path, ...fields) =>
  h(
    "div.filters",
    form("Show", (chosen) => (location.hash = `#/${path}${query(chosen)}`), fields),
  );

export async function casesPage({ values }) {
  const searches = await get("searches", { ...values, limit: 50 });
  async function erase(name) {
    if (!confirm(t("Erase the case {0}, with its probes, searches and opinions? This cannot be undone.", name))) return;
    await send("DELETE", "cases", null, { case: name });
    redraw();
  }
  const rows = searches.map((each) => [
    h("a", { href: `#/results/${each.id}` }, t("Search {0}", each.id)),
    each.case,
    when(each.time),
    each.actor,
    may("administrator") && button("Erase case", () => erase(each.case), "danger"),
  ]);
  return [
    heading(t("Cases")),
    filters("cases", field("Case reference", input("case", { value: values.case }))),
    rows.length ? table(["Search", "Case reference", "Time", "By", ""], rows) : empty("No searches have been saved."),
    pager("cases", values, 50, rows.length),
  ];
}
