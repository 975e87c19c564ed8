import { ARITHMETIC_HELPERS } from "./arithmetic.ts";
import { DATE_HELPERS } from "./dates.ts";
import type { Helper } from "./helper.ts";
import { LOGIC_HELPERS } from "./logic.ts";
import { NUMBER_HELPERS } from "./numbers.ts";
import { TEXT_HELPERS } from "./text.ts";

export const HELPERS: ReadonlyMap<string, Helper> = new Map(
  Object.entries({ ...NUMBER_HELPERS, ...DATE_HELPERS, ...TEXT_HELPERS, ...ARITHMETIC_HELPERS, ...LOGIC_HELPERS }),
);
