// Imports, cross-matches and batches, as they run and after.
import { download, get, send } from "../base/api.js";
import { fill, h, refill } from "../base/dom.js";
import { poll } from "../base/polling.js";
import { address } from "../base/router.js";
import { dotted, sentence, t, term, when } from "../base/words.js";
import { button, linkButton } from "../parts/controls.js";
import { attempt, badge, empty, folded, heading, notice, toast } from "../parts/layout.js";
import { outcomeLists, totals } from "../parts/outcome.js";

/** @typedef {Schemas["ShownJob"]} Job */

/** @type {Record<string, string>} */
const TONES = { running: "accent", done: "good", failed: "bad", cancelled: "care", interrupted: "care" };
const LISTED = [
  "refused",
  "warnings",
  "added",
  "changed",
  "no longer listed",
  "disagreements",
  "held by another subject too",
];
const active = (/** @type {Job} */ { state }) => ["queued", "running"].includes(state);

/** Its lists may be long, so they are fetched when they are opened. @param {Job} job @param {boolean} open */
function details(job, open) {
  const lists = h("div.stack");
  const node = folded(t("job-details"), open, lists);
  async function draw() {
    return outcomeLists((await get("jobs/{job}", { job: job.id })).lines ?? {}, job.counts);
  }
  node.addEventListener("toggle", async () => node.open && fill(lists, await attempt(draw)));
  return node;
}

/** @param {Job} job */
function progress(job) {
  const { state, done, total } = job;
  const step = dotted(sentence(term("job-task", job.task.toLowerCase())), total && t("job-progress", { done, total }));
  if (active(job))
    return [
      h("progress", { max: total || 1, value: total ? done : null, "aria-label": step || t("job-state-queued") }),
      h("small", step),
    ];
  return (
    ["cancelled", "interrupted"].includes(state) &&
    notice("warning", step ? t("job-stopped-at", { step }) : t("job-never-began"))
  );
}

/** @param {Job} job @param {boolean} newest */
function contents(job, newest) {
  const asked = { job: job.id };
  async function cancel() {
    await send("delete", "jobs/{job}", asked);
    toast(t("job-stopping"));
  }
  const ended = !active(job);
  const matched = job.state === "done" && ["watch", "cross-match"].includes(job.kind);
  return [
    h(
      "div.panel-head",
      h(
        "div.row",
        h("h2", term("job-kind", job.kind)),
        badge(t(`job-state-${job.state}`), TONES[job.state]),
        h("small", dotted(job.owner, when(job.time))),
      ),
      h(
        "div.row",
        !ended && button(t("cancel"), cancel),
        matched && linkButton(t("job-open-inbox"), address("inbox")),
        job.workbook && button(t("job-workbook"), () => download("jobs/{job}/workbook", asked), { icon: "download" }),
        ended &&
          job.counts.refused > 0 &&
          button(t("import-download-refused"), () => download("jobs/{job}/refused", asked), { icon: "download" }),
      ),
    ),
    progress(job),
    job.error && notice("problem", sentence(job.error)),
    job.withdrawn && notice("warning", t("job-withdrawn")),
    totals(job.counts),
    ended && LISTED.some((kind) => job.counts[kind]) && details(job, newest),
  ];
}

/** @type {Page} */
export async function jobsPage({ signal }) {
  const list = h("div.stack");
  /** Only a job that has changed is drawn again, so what is being read stays put. @type {Map<string, {node: Element, drawn: string}>} */
  const panels = new Map();
  let busy = false;

  async function update() {
    const jobs = await get("jobs", { lines: "false" });
    busy = jobs.some(active);
    const nodes = jobs.map((job, place) => {
      const { node, drawn } = panels.get(job.id) ?? { node: h("section.panel.job", { "data-key": job.id }), drawn: "" };
      panels.set(job.id, { node, drawn: JSON.stringify(job) });
      if (drawn !== JSON.stringify(job)) refill(node, contents(job, place === 0));
      return node;
    });
    if (!jobs.length) fill(list, empty(t("jobs-none")));
    else if (nodes.some((node) => !list.contains(node))) refill(list, nodes);
  }

  await update();
  poll(signal, () => (busy ? 700 : 4000), update);
  return [heading(t("menu-jobs"), { below: t("jobs-intro") }), list];
}
