// Uploads, batches and cross-matches, and the inbox of leads that cross-matches fill.
import { collections, get, may, redraw, send, url } from "./api.js";
import { button, check, empty, field, fill, form, h, heading, input, panel, select, when } from "./dom.js";
import { t } from "./language.js";
import { thumbnail } from "./pictures.js";
import { parts, strength, subjectLink } from "./results.js";

const active = ({ state }) => ["queued", "running"].includes(state);

function jobRow(job) {
  const counts = Object.entries(job.counts).filter(([, count], place) => count || !place);
  return h(
    "article.job",
    h(
      "div.row",
      h("b", t(job.kind)),
      h("span.badge", t(job.state)),
      h("small", `${job.owner}, ${when(job.time)}`),
      counts.map(([name, count]) => h("span", `${t(name)}: ${count}`)),
      active(job) && [
        h("progress", { max: job.total || 1, value: job.total ? job.done : null }),
        `${t(job.task)} ${job.done} / ${job.total}`,
        button("Cancel", () => send("DELETE", `jobs/${job.id}`)),
      ],
      job.workbook && h("a.button", { href: url(`jobs/${job.id}/workbook`) }, t("Workbook")),
    ),
    job.error && h("p.problem", job.error),
    job.withdrawn && h("small", t("Its results were withdrawn after an erasure. Run it again.")),
    job.refused.length > 0 &&
      h(
        "details",
        { open: true },
        h("summary", t("Refused: {0}", job.refused.length)),
        h(
          "ul",
          job.refused.map(({ source, cause }) => h("li", h("b", source), `: ${cause}`)),
        ),
      ),
  );
}

export async function jobsPage({ signal }) {
  const [names, list] = [await collections(), h("div", { "aria-live": "polite" })];
  let timer;
  async function watch() {
    clearTimeout(timer);
    const jobs = await get("jobs");
    fill(list, jobs.length ? jobs.map(jobRow) : empty("No jobs have run since the server started."));
    if (jobs.some(active) && !signal.aborted) timer = setTimeout(watch, 700);
  }
  const upload = (path) => async (_, element) => {
    await send("POST", path, new FormData(element));
    element.reset();
    await watch();
  };
  async function crossmatch(values) {
    await send("POST", "jobs/crossmatch", { ...values, new: Boolean(values.new) });
    await watch();
  }
  const files = (hint) => field("Files", input("file", { type: "file", multiple: true, required: true }), hint);
  await watch();
  return [
    heading(t("Uploads and jobs")),
    h(
      "div.thirds",
      panel(
        "Add to the gallery",
        form(
          "Enrol",
          upload("jobs/enrol"),
          files("Photos, ANSI/NIST transactions, and tables with their photos."),
          field("Collection", input("collection", { list: "names" })),
          h(
            "datalist",
            { id: "names" },
            names.map(([value]) => h("option", { value })),
          ),
          field("Subject", input("subject"), "Empty makes each photo a subject of its own."),
          check("cropped", "Each image is one tattoo"),
          check("faces", "The photos show faces"),
        ),
      ),
      panel(
        "Batch of searches",
        form(
          "Run batch",
          upload("jobs/batch"),
          files("Photos, or a table of probes with its files."),
          field("Case reference", input("case", { required: true })),
          field("Collection", select("collection", [["", t("All")], ...names])),
          check("cropped", "Each image is one tattoo"),
        ),
      ),
      panel(
        "Cross-match",
        form(
          "Run cross-match",
          crossmatch,
          field("Each subject of", select("probes", names)),
          field("Against", select("against", names, names[1]?.[0])),
          check("new", "Only pairs that are new or changed"),
        ),
      ),
    ),
    panel("Jobs", list),
  ];
}

export async function inboxPage() {
  const leads = await get("inbox");
  const aside = (id) => send("DELETE", `inbox/${id}`).then(redraw);
  const row = ({ id, time, probe, candidate }) =>
    h(
      "article.panel.lead",
      [
        [candidate.probe_tattoo, probe],
        [candidate.tattoo, candidate.subject],
      ].map(([tattoo, name]) => h("figure", thumbnail(tattoo, name), h("figcaption", subjectLink(name)))),
      h(
        "div",
        h("div.row", strength(candidate.strength), t("{0} points", candidate.score.toFixed(1)), h("small", when(time))),
        parts(candidate),
        may("examiner") &&
          h(
            "div.row",
            button("Set aside", () => aside(id)),
          ),
      ),
    );
  const cautions = [
    "Candidates are leads for an examiner to review, never identifications. Scores are points, not probabilities.",
    "Strong means the same design, which two people can share.",
  ];
  return [
    heading(t("Inbox")),
    leads.length
      ? [
          h(
            "ul.notes",
            cautions.map((note) => h("li", t(note))),
          ),
          h("div.records", leads.map(row)),
        ]
      : empty("There are no new leads. Cross-matches put theirs here."),
  ];
}
