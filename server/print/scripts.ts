import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { abortable } from "../abortable.ts";
import type { PrintJob } from "./job.ts";
import type { Tab } from "./tab.ts";
import type { Traffic } from "./tab-network.ts";

const DEADLINE_TICK_MS = 250;
/** The document's timers and animations run ahead by these steps, with its requests answered in between. */
const CLOCK_STEPS_MS = [100, 900, 4000];

/** The document hears `beforeprint` once, under its deadline, rather than at each of several prints. */
const MUTE_PRINT_EVENTS = `for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
}`;

/** A false yes costs only a slower tab; after a false no the script simply does not run. */
export function mayRunScript({ html, allowsScripts }: PrintJob): boolean {
  return allowsScripts && /<script[\s>/]|[\s"'/]on(?:load|error|pageshow|beforeprint)\s*=/i.test(html);
}

/** Fails the work once it has had its time. Waiting for assets is not counted: they have their own limits. */
export async function underScriptDeadline<Result>(traffic: Traffic, work: Promise<Result>): Promise<Result> {
  const deadline = new AbortController();
  let spentMs = 0;
  const timer = setInterval(() => {
    if (traffic.fetching === 0) spentMs += DEADLINE_TICK_MS;
    if (spentMs < LIMITS.scriptMs) return;
    const message = `html: a script was still running after ${LIMITS.scriptMs / 1000} seconds. Make it end, or remove it.`;
    deadline.abort(new GalleyError("timeout", message));
  }, DEADLINE_TICK_MS);
  try {
    return await abortable(work, deadline.signal);
  } finally {
    clearInterval(timer);
  }
}

/** Scripts see the moment when the document was made, so that adjusting it later changes no date. */
export async function prepareForScripts(tab: Tab, { time, timeZone }: PrintJob["clock"]): Promise<void> {
  await Promise.all([
    tab.setTimeZone(timeZone),
    tab.page.clock.install({ time }),
    tab.page.addInitScript(MUTE_PRINT_EVENTS),
  ]);
}

export async function runScriptsToEnd(tab: Tab): Promise<void> {
  await tab.call("announcePrint");
  for (const step of CLOCK_STEPS_MS) {
    await tab.network.idle();
    await tab.call("paint");
    // A timer that throws is the document's fault, and the rest of it still prints.
    await tab.page.clock.runFor(step).catch(() => undefined);
  }
}
