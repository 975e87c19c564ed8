// The data that an invoice, a credit note, a quote and a receipt are worked out from.
import { z } from "zod";
import { checkedSum, decimal, flag, group, list, multiline, percent, text } from "./fields.ts";
import { currencySchema } from "./shared-fields.ts";

/** With EN 16931's code for each. */
export const TAX_CATEGORIES = {
  standard: "S",
  zero: "Z",
  exempt: "E",
  reverse_charge: "AE",
  intra_community: "K",
  export: "G",
  outside_scope: "O",
} as const;

export type TaxCategory = keyof typeof TAX_CATEGORIES;

const CATEGORY_NAMES = Object.keys(TAX_CATEGORIES) as TaxCategory[];

const taxFields = {
  tax_rate: decimal("Tax rate (%)", { min: 0, max: 100 }).optional(),
  tax_category: z
    .preprocess(
      (value) => CATEGORY_NAMES.find((name) => TAX_CATEGORIES[name] === value) ?? value,
      z.enum(CATEGORY_NAMES),
    )
    .meta({ title: "Tax category" })
    .optional(),
};

const lineSchema = group("Line", {
  description: multiline("Description"),
  details: multiline("Details").describe("Smaller text under the description").optional(),
  quantity: decimal("Quantity").describe("1 if not given. Negative for a return").optional(),
  unit: text("Unit", 40).optional(),
  unit_price: decimal("Unit price", { min: 0, hint: "For money back, use a negative quantity or an allowance" }),
  discount_percent: percent("Discount (%)").optional(),
  ...taxFields,
  amount: checkedSum("Amount"),
});

const adjustmentFields = { reason: text("Reason").optional(), amount: decimal("Amount", { min: 0 }), ...taxFields };

export const saleFields = {
  currency: currencySchema,
  lines: list("Lines", lineSchema, 1),
  discount_percent: percent("Discount on all lines (%)").optional(),
  allowances: list("Allowances", group("Allowance", adjustmentFields), 0, 50).optional(),
  charges: list("Charges", group("Charge", adjustmentFields), 0, 50).optional(),
  prices_include_tax: flag("Prices include tax").optional(),
  tax_rate: taxFields.tax_rate.describe("For lines that give none"),
  tax_category: taxFields.tax_category.describe("For lines that give none"),
  exemption_reason: multiline("Reason for charging no tax", 1000).optional(),
  exemption_code: text("Exemption code", 40).describe('For e-invoices, such as "VATEX-EU-132-1I"').optional(),
  tax_name: text("Name of the tax", 40).describe('Such as "GST" or "Sales tax"').optional(),
  second_tax: group("Second tax", { name: text("Name", 40), rate: percent("Rate (%)") })
    .describe("Levied on the same base as the first, on all that has a positive rate")
    .optional(),
  cash_rounding: decimal("Round the total to", { min: 0 }).describe("A step such as 0.05 or 1").optional(),
  totals: group("Totals to check", {
    net: checkedSum("Net"),
    tax: checkedSum("Tax"),
    gross: checkedSum("Gross"),
    due: checkedSum("Due"),
  })
    .meta({ writeOnly: true })
    .optional(),
};

export const prepaidSchema = decimal("Already paid", { min: 0 });

export type Sale = z.infer<z.ZodObject<typeof saleFields>> & { prepaid?: string | undefined };
export type SaleLine = z.infer<typeof lineSchema>;
export type TaxFields = z.infer<z.ZodObject<typeof taxFields>>;
