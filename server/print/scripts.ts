import { abortable } from "../../shared/abortable.ts";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { PrintJob } from "./job.ts";
import { pageScript, type Tab } from "./tab.ts";
import type { Traffic } from "./tab-network.ts";

const DEADLINE_TICK_MS = 250;
/** The document's timers and animations run ahead by these steps, with its requests answered in between. */
const CLOCK_STEPS_MS = [100, 900, 4000];

const WAITING_STEP_MS = 1000;
const MAX_ERRORS = 20;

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
    const message = `html: a script was still running after ${LIMITS.scriptMs / 1000} seconds. Make it end (and set galleyReady, if it uses that), or remove it.`;
    deadline.abort(new GalleyError("timeout", message));
  }, DEADLINE_TICK_MS);
  try {
    return await abortable(work, deadline.signal);
  } finally {
    clearInterval(timer);
  }
}

/** Loads a document and runs its scripts until they have nothing left to do. Their errors go to `errors`. */
export async function runScripts(
  tab: Tab,
  html: string,
  traffic: Traffic,
  clock: PrintJob["clock"],
  errors: Set<string>,
): Promise<void> {
  const { page } = tab;
  const record = ({ name, message }: Error): void => {
    // Playwright puts the name of its own call ahead of the page's error.
    const [, ownWords] = /^[\w.]+: (\w*Error\b.*)/.exec(message) ?? [];
    if (errors.size < MAX_ERRORS) errors.add(ownWords ?? `${name}: ${message.split("\n")[0]}`);
  };
  const advance = async (milliseconds: number): Promise<void> => {
    await tab.network.idle();
    await tab.call("paint");
    await page.clock.runFor(milliseconds).catch(record);
  };
  page.on("pageerror", record);
  await Promise.all([
    // Scripts see the moment when the document was made, so that adjusting it later changes no date.
    tab.setTimeZone(clock.timeZone),
    page.clock.install({ time: clock.time }),
    page.addInitScript(`(() => { ${pageScript()}; galley.installScriptHooks(); })()`),
  ]);
  await tab.load(html, traffic);
  await tab.call("announcePrint");
  for (const step of CLOCK_STEPS_MS) await advance(step);
  const isWaiting = (): Promise<boolean> =>
    page.evaluate("isGalleyReady()").then(
      (ready) => !ready,
      (error) => {
        record(error);
        return false;
      },
    );
  while (await isWaiting()) await advance(WAITING_STEP_MS);
  await tab.call("paint");
}
