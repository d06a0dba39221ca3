// Leads as rows of a work list, and decisions on them.
import { send } from "../base/api.js";
import { h, refill } from "../base/dom.js";
import { address, refresh } from "../base/router.js";
import { may } from "../base/session.js";
import { t, when } from "../base/words.js";
import { button, choices, field, textArea } from "./controls.js";
import { cautions, grade, stateBadge } from "./evidence.js";
import { ask } from "./forms.js";
import { workload } from "./frame.js";
import { attempt, badge, notice, toast } from "./layout.js";
import { brief } from "./subjects.js";

export const leadsCaution = () => notice("info", t("lead-caution"));

/**
 * @param {{a: string, b: string}} pair
 * @param {string | null} present The lead's state.
 * @param {string} [proposed]
 */
export function askDecision(pair, present, proposed) {
  /** @param {string} state @param {string} reason */
  const decide = (state, reason) => send("post", "lead/decisions", pair, { state, reason });
  async function undo() {
    await decide(present && present !== "lapsed" ? present : "open", t("decision-undone"));
    toast(t("decision-undone"));
    await refresh();
  }
  /** @param {Values} values */
  async function submit({ state, reason }) {
    await decide(state, reason);
    toast(t("decision-recorded"), "done", button(t("undo"), undo));
  }
  const states = ["identified", "excluded", "set-aside", "open"].filter((each) => each !== present);
  const options = states.map((each) => [each, t(`decision-${each}`), t(`decision-${each}-means`)]);
  ask(
    t("decision-on", pair),
    { label: t("decision-record"), submit, keep: `decision ${JSON.stringify(pair)} ${proposed}` },
    choices(t("decision-title"), "state", options, proposed),
    field(
      t("decision-reason"),
      textArea("reason", { required: true, autofocus: Boolean(proposed) }),
      t("decision-undoable"),
    ),
  );
}

/** @param {Schemas["ListedLead"]} lead @param {string} from The list's address. @param {number} place In the whole list. */
export function leadRow(lead, from, place) {
  const { candidate, records, state, decision } = lead;
  const pair = { a: lead.probe, b: lead.subject };
  if (!records) return null;
  const opener = h(
    "a.opens",
    { href: address("lead", { ...pair, from, place }), "aria-label": t("lead-open", pair) },
    lead.probe,
  );
  const [label, proposed] = state === "open" ? [t("decision-set-aside"), "set-aside"] : [t("decision-open"), "open"];
  const act =
    may("examiner") && state !== "lapsed" && button(label, () => askDecision(pair, state, proposed), { tone: "quiet" });
  return h(
    "li.panel.entry.lead",
    { "data-key": lead.id },
    brief(records[0], h("h2", opener), candidate?.probe_tattoo),
    brief(records[1], h("h3", lead.subject), candidate?.tattoo),
    h(
      "div.stack.tight",
      h("div.row", grade(lead), state !== "open" && stateBadge(state)),
      h(
        "div.row",
        lead.opinions > 0 && badge(t("review-count", { count: lead.opinions })),
        lead.disputed && badge(t("review-disputed"), "care"),
      ),
      candidate && cautions(candidate),
      decision?.reason && state !== "open" && h("small.clipped", decision.reason),
      h("div.row.apart", h("small", when(lead.time)), act),
    ),
  );
}

/** A list that draws itself again when leads arrive or are decided elsewhere. @param {AbortSignal} signal @param {() => Promise<Child>} draw */
export async function liveList(signal, draw) {
  const node = h("div.stack", await attempt(draw));
  workload.addEventListener("change", async () => refill(node, await attempt(draw)), { signal });
  return node;
}
