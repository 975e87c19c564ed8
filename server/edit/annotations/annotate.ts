import { invalid } from "../../../shared/errors.ts";
import type { AnnotatingOperation } from "../../../shared/operations.ts";
import type { Applied } from "../desk.ts";
import type { Edit } from "../edit.ts";
import type { Workshop } from "./workshop.ts";

export async function annotate(_shop: Workshop, _edit: Edit<AnnotatingOperation>): Promise<Applied> {
  throw invalid("This operation is not built yet.");
}
