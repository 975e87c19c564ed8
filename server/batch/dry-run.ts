import { GalleyError } from "../../shared/errors.ts";
import type { BatchResult } from "../../shared/tools/batch.ts";
import { plural } from "../../shared/wording.ts";
import type { Caller, Services } from "../documents/services.ts";
import { isDraining } from "../ops/drain.ts";
import type { BatchBody, Plan } from "./batch.ts";
import { AT_ONCE, checkJob, failureOf, inParallel } from "./jobs.ts";
import { Tally } from "./tally.ts";

export async function dryRun(
  services: Services,
  caller: Caller,
  body: BatchBody,
  { documents, columns }: Plan,
  deadline: number,
): Promise<BatchResult> {
  const tally = new Tally();
  const mayGoOn = (): boolean => !caller.signal.aborted && Date.now() < deadline && !isDraining();
  await inParallel(documents.values(), AT_ONCE, mayGoOn, async (document) => {
    if ("problems" in document) tally.fail(document.problems);
    else {
      try {
        tally.succeed(await checkJob(services, caller, body, document.job));
      } catch (error) {
        if (!(error instanceof GalleyError)) throw error;
        tally.fail([failureOf(error, document.line, document.job)]);
      }
    }
    caller.onProgress?.(tally.succeeded + tally.failed, documents.length);
  });
  const { succeeded, failed, failures, totals } = tally;
  const remaining = documents.length - succeeded - failed;
  const unchecked = `Time ran out with ${plural(remaining, "document")} unchecked. Check them as a file of their own.`;
  const notes = [...body.notes, ...(remaining > 0 ? [unchecked] : []), "Nothing was printed or stored."];
  const counts = { total: documents.length, succeeded, failed, remaining };
  return { status: "checked", ...counts, failures, unit: body.unit, totals, columns, notes };
}
