import type { FillingOperation } from "../../../shared/operations.ts";
import type { Workshop } from "../annotations/workshop.ts";
import type { Applied } from "../desk.ts";
import type { Edit } from "../edit.ts";
import { fill } from "./fill.ts";
import { flatten } from "./flatten.ts";

export async function fillIn(shop: Workshop, { operation }: Edit<FillingOperation>): Promise<Applied> {
  return operation.type === "fill" ? fill(shop, operation.values) : flatten(shop, operation.annotations ?? false);
}
