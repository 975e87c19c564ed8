// Fields that several templates have.
import type { z } from "zod";
import { checkOrder } from "../../../invoice/dates.ts";
import { date, group, list, multiline, text } from "../../../invoice/fields.ts";
import { partyFields } from "../../../invoice/shared-fields.ts";
import type { Locale } from "./locale.ts";

export const openingFields = {
  number: text("Number", 100)
    .describe('With "auto", it is a draft until finalizing assigns the next number')
    .optional(),
  issue_date: date("Date").describe("Today if not given").optional(),
};

export const periodFields = { period_start: date("Period from").optional(), period_end: date("Period to").optional() };

export const buyerSchema = group("Customer", partyFields).optional();

export const signatorySchema = group("Signatory", { name: text("Name").optional(), role: text("Role").optional() });

export const customFieldsSchema = list(
  "More details",
  group("Detail", { label: text("Label", 100), value: text("Value") }),
  0,
  20,
)
  .describe("Printed beside the number and date")
  .optional();

export const closingFields = {
  title: text("Heading", 200).describe("In place of the usual one").optional(),
  custom_fields: customFieldsSchema,
  notes: multiline("Notes").optional(),
};

export function periodOf(
  { period_start, period_end }: z.infer<z.ZodObject<typeof periodFields>>,
  locale: Locale,
): string {
  checkOrder(period_start, period_end, "period_start", "period_end");
  return [period_start, period_end].flatMap((day) => (day ? locale.date(day, "medium") : [])).join(" – ");
}
