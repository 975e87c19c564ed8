import { GalleyError } from "../shared/errors.ts";
import { StoreUnavailable } from "../storage/errors.ts";
import { log } from "./log.ts";

const DISK_FULL = new Set(["ENOSPC", "EDQUOT", "SQLITE_FULL"]);

/** What a caller may be told about a failure. An unexpected one goes to the log, since it can hold paths. */
export function asGalleyError(error: unknown): GalleyError {
  if (error instanceof GalleyError) return error;
  log.error({ err: error }, "A call failed");
  if (error instanceof StoreUnavailable) {
    const wayOut = "Try again shortly; after a change, first check whether it was saved.";
    const part = error.part === "bucket" ? "file storage" : error.part;
    return new GalleyError("internal", `Galley cannot reach its ${part}. ${wayOut}`, { cause: error });
  }
  if (DISK_FULL.has((error as NodeJS.ErrnoException | undefined)?.code ?? "")) {
    return new GalleyError("internal", "Galley's disk is full. Free some space or delete documents, then try again.");
  }
  return new GalleyError("internal", "Galley hit an unexpected fault; its log has the details. Try again.");
}
