import { invalid } from "../../../shared/errors.ts";
import type { FillingOperation } from "../../../shared/operations.ts";
import type { Apply } from "../desk.ts";

export const fillIn: Apply<FillingOperation> = async () => {
  throw invalid("This operation is not built yet.");
};
