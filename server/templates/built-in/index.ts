import type { BuiltIn } from "../template.ts";
import { creditNote } from "./credit-note.ts";
import { invoice } from "./invoice.ts";
import { quote } from "./quote.ts";
import { receipt } from "./receipt.ts";

export const BUILT_INS: BuiltIn[] = [invoice, creditNote, quote, receipt];
