import { invalid } from "../../shared/errors.ts";
import type { Services } from "../documents/services.ts";
import type { EditRequest, EditResult } from "./edit.ts";

export async function applyToPdf(
  _services: Pick<Services, "workers" | "printer">,
  _request: EditRequest,
  _signal: AbortSignal,
): Promise<EditResult> {
  throw invalid("Editing is not built yet.");
}
