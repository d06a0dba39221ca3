// Probe and candidate side by side, and the examiner's opinion.
import { get, may, redraw, send, session, url } from "./api.js";
import { check, empty, field, fill, form, h, heading, input, panel, set, when } from "./dom.js";
import { t } from "./language.js";
import { discreet, tattooUrl, thumbnail } from "./pictures.js";
import { parts, probeUrl, showable, strength, subjectLink, words } from "./results.js";
import { LinkedView } from "./viewer.js";

const SIZE = 1100;
const shown = { points: true, overlay: false, sketchified: false, blend: 50 };
const picture = (href, [x, y, right, bottom], more) =>
  h("image", { href, x, y, width: right - x, height: bottom - y, preserveAspectRatio: "none", ...more });

function panes(saved, candidate, view, options) {
  const evidence = saved.probes[candidate.probe];
  const style = options.sketchified ? "line" : "photo";
  const dots = (box, at) =>
    options.points &&
    candidate.matches.map((match, place) => {
      const dot = {
        cx: match[at],
        cy: match[at + 1],
        r: Math.max(box[2] - box[0], box[3] - box[1]) / 130,
        fill: `hsl(${(place * 47) % 360} 95% 58%)`,
      };
      return h("circle", dot, h("title", `${place + 1}: ${t("confidence")} ${match[4]}`));
    });
  const searchedWhole = saved.summary.probe_tattoos.some(
    (each) => each.box_source === "none" && each.probe === candidate.probe && each.photo === candidate.probe_photo,
  );
  const sketch = evidence.sketch ?? (!discreet() && evidence.face_sketch);
  let left = sketch
    ? view.pane(
        [0, 0, 1, 1],
        picture(probeUrl(saved, sketch, { size: SIZE }), [0, 0, 1, 1], { preserveAspectRatio: "xMidYMid" }),
      )
    : h("div.pane.written", words(evidence));
  if (candidate.probe_box && !(discreet() && searchedWhole)) {
    const box = candidate.probe_box;
    const over =
      options.overlay &&
      candidate.alignment &&
      picture(url(`searches/${saved.id}/candidates/${candidate.rank}/overlay`, { size: SIZE }), box, {
        class: "over",
        opacity: options.blend / 100,
      });
    left = view.pane(
      box,
      picture(
        probeUrl(saved, evidence.photos[candidate.probe_photo], { box, page: candidate.probe_page, size: SIZE, style }),
        box,
      ),
      over,
      dots(box, 0),
    );
  }
  const right = candidate.photo
    ? view.pane(
        candidate.box,
        picture(tattooUrl(candidate.tattoo, { box: candidate.box, size: SIZE, style }), candidate.box),
        dots(candidate.box, 2),
      )
    : h("div.pane.written", t("Described, no photo"));
  return [
    h("figure", h("figcaption", t("Probe")), left),
    h("figure", h("figcaption", discreet() ? t("Tattoo") : (candidate.photo ?? candidate.subject)), right),
  ];
}

function review(saved, { rank }) {
  const opinions = saved.opinions[rank] ?? [];
  async function give(opinion) {
    await send("POST", `searches/${saved.id}/candidates/${rank}/opinions`, opinion);
    redraw();
  }
  const verdicts = ["supported", "excluded", "inconclusive"].map((value) =>
    h("label.check", input("verdict", { type: "radio", value, required: true }), t(value)),
  );
  const open = may("examiner") && !opinions.some(({ examiner }) => examiner === session.account.name);
  return panel(
    "Review",
    opinions.map(({ examiner, time, verdict, note }) =>
      h("p.said", h("small", `${examiner}, ${when(time)}`), h("b", t(verdict)), note && ` ${note}`),
    ),
    saved.withheld[rank] && h("p.said", t("Another examiner has given an opinion. It is hidden until you give yours.")),
    open &&
      form(
        "Record opinion",
        give,
        h("div.row", verdicts),
        field("Note", h("textarea", { name: "note", rows: 2 }), "An opinion cannot be changed."),
      ),
  );
}

async function record(candidate) {
  const { tattoos } = await get("subject", { id: candidate.subject });
  const [own, others] = [
    tattoos.find(({ id }) => id === candidate.tattoo),
    tattoos.filter(({ id }) => id !== candidate.tattoo),
  ];
  const written = ({ notes }) => words({ ...notes, text: notes.description });
  return [
    panel(
      "Evidence",
      h(
        "div.row",
        subjectLink(candidate.subject),
        strength(candidate.strength),
        t("{0} points", candidate.score.toFixed(1)),
      ),
      parts(candidate),
      own && written(own),
    ),
    panel(
      "Other tattoos of this subject",
      others.length
        ? h(
            "div.strip",
            others.map((each) => (each.photo ? thumbnail(each.id, each.photo.name) : written(each))),
          )
        : h("small", t("None on record.")),
    ),
  ];
}

export async function comparePage({ parts: [id, rank], signal }) {
  const saved = await get(`searches/${Number(id)}`);
  const candidates = saved.candidates.filter(showable);
  const place = candidates.findIndex((each) => each.rank === Number(rank));
  const back = h("a.button", { href: `#/results/${saved.id}` }, t("All candidates"));
  if (place < 0) return [heading(t("Compare"), back), empty("This candidate cannot be shown.")];
  const [candidate, view, pair] = [candidates[place], new LinkedView(), h("div.pair")];
  const options = discreet() ? { sketchified: true } : shown;
  const draw = () => fill(pair, panes(saved, candidate, view, options));
  const address = (step) => candidates[place + step] && `#/compare/${saved.id}/${candidates[place + step].rank}`;
  function onkeydown(event) {
    if (event.target.matches("textarea, input:not([type=checkbox])") || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const next = address({ ArrowLeft: -1, ArrowRight: 1 }[event.key]);
    if (next) location.hash = next;
    else view.key(event.key);
  }
  document.addEventListener("keydown", onkeydown, { signal });
  const option = (name, label, usable = true) =>
    check(name, label, {
      checked: options[name],
      disabled: !usable,
      onchange: (event) => ((options[name] = event.target.checked), draw()),
    });
  function blend(event) {
    options.blend = event.target.value;
    if (pair.querySelector(".over")) set(pair.querySelector(".over"), { opacity: options.blend / 100 });
  }
  const slider = input("blend", {
    type: "range",
    value: options.blend,
    disabled: !candidate.alignment,
    "aria-label": t("Overlay"),
    oninput: blend,
  });
  const tools = [
    option("sketchified", "Line art"),
    !discreet() && [
      option("points", "Matched points", candidate.matches.length),
      option("overlay", "Overlay", candidate.alignment),
      slider,
    ],
  ];
  const steps = [
    [-1, "Previous"],
    [1, "Next"],
  ].map(([step, label]) => address(step) && h("a.button", { href: address(step) }, t(label)));
  draw();
  return [
    heading(
      discreet() ? t("Tattoo {0}", candidate.rank) : t("Candidate {0} of {1}", candidate.rank, saved.candidates.length),
      steps,
      back,
    ),
    h(
      "div.compare",
      h(
        "div",
        h("div.row.tools", tools, h("small", t("← → candidates · wheel or + − zoom · drag or W A S D pan · 0 reset"))),
        pair,
      ),
      !discreet() && h("aside", await record(candidate), review(saved, candidate)),
    ),
  ];
}
