// Asks the server again and again, through cuts in the network and restarts.
import { Refusal } from "./api.js";

/**
 * Runs `work` until the signal fires, however often it fails. A hidden tab rests.
 * @param {AbortSignal} signal
 * @param {() => number} pause In milliseconds, before each run.
 * @param {() => Promise<unknown>} work
 */
export async function poll(signal, pause, work) {
  while (true) {
    await new Promise((resolve) => setTimeout(resolve, pause()));
    if (signal.aborted) return;
    if (document.hidden) continue;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) console.error(error);
    }
  }
}
