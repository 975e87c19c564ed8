import type { BuiltIn } from "../template.ts";
import { certificate } from "./certificate.ts";
import { contract } from "./contract.ts";
import { creditNote } from "./credit-note.ts";
import { invoice } from "./invoice.ts";
import { letter } from "./letter.ts";
import { payslip } from "./payslip.ts";
import { quote } from "./quote.ts";
import { receipt } from "./receipt.ts";
import { report } from "./report.ts";
import { statement } from "./statement.ts";

export const BUILT_INS: BuiltIn[] = [
  invoice,
  creditNote,
  quote,
  receipt,
  statement,
  payslip,
  letter,
  report,
  contract,
  certificate,
];
