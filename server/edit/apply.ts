import type { Services } from "../documents/services.ts";
import type { EditRequest, EditResult } from "./edit.ts";
import { withLetteringLine } from "./lettering-line.ts";

/** New edits are made all together or not at all. In a replay, those that no longer fit are left out and reported. */
export function applyToPdf(
  { workers, printer }: Pick<Services, "workers" | "printer">,
  request: EditRequest,
  signal: AbortSignal,
): Promise<EditResult> {
  return withLetteringLine(
    (job) => printer.letter(job, signal),
    (line) => workers.run("applyEdits", { request, line }),
  );
}
