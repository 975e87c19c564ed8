import { invalid } from "../../../shared/errors.ts";
import type { ArrangingOperation } from "../../../shared/operations.ts";
import type { Apply } from "../desk.ts";

export const arrange: Apply<ArrangingOperation> = async () => {
  throw invalid("This operation is not built yet.");
};
