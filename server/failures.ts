import { GalleyError } from "../shared/errors.ts";
import { log } from "./log.ts";

const DISK_FULL = new Set(["ENOSPC", "EDQUOT", "SQLITE_FULL"]);

/** What a caller may be told about a failure. An unexpected one goes to the log, since it can hold paths. */
export function asGalleyError(error: unknown): GalleyError {
  if (error instanceof GalleyError) return error;
  log.error({ err: error }, "A call failed");
  if (DISK_FULL.has((error as NodeJS.ErrnoException | undefined)?.code ?? "")) {
    return new GalleyError("internal", "Galley's disk is full. Free some space or delete documents, then try again.");
  }
  return new GalleyError("internal", "Galley hit an unexpected fault; its log has the details. Try again.");
}
