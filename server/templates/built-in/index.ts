import type { BuiltIn } from "../template.ts";

export const BUILT_INS: BuiltIn[] = [];
