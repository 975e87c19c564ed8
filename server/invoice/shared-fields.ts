// The fields that mean the same in every built-in template, and that a workspace may save once.
import colourNames from "color-name";
import { electronicFormatIBAN, isValidBIC, isValidIBAN } from "ibantools";
import { z } from "zod";
import { flag, group, multiline, text } from "./fields.ts";

const COLOURS = new Map<string, number[]>(Object.entries(colourNames));

const addressSchema = group("Address", {
  street: multiline("Street", 1000).optional(),
  postal_code: text("Postal code").optional(),
  city: text("City").optional(),
  region: text("State or region").optional(),
  country: text("Country").describe('A code such as "DE" prints as a name in the document\'s language').optional(),
});

export const partyFields = {
  name: text("Name").optional(),
  contact: text("Contact").optional(),
  address: addressSchema.optional(),
  vat_id: text("VAT ID").optional(),
  tax_number: text("Tax number").optional(),
  registration_number: text("Registration number").describe("Such as a SIREN or a KvK number").optional(),
  electronic_address: text("E-invoice address", 200)
    .describe('A Peppol ID such as "9930:DE123456789", or an email address')
    .optional(),
  email: text("Email").meta({ format: "email" }).optional(),
  phone: text("Phone").optional(),
};

export const sellerSchema = group("Sender", {
  ...partyFields,
  vat_on_debits: flag("VAT is due on invoicing").describe("France's option for services").optional(),
  website: text("Website").optional(),
  legal_note: multiline("Legal note", 2000)
    .describe("Small print, such as directors and the court of registration")
    .optional(),
});

export type Party = z.infer<typeof sellerSchema>;

export const ibanSchema = text("IBAN", 50)
  .transform((iban) => electronicFormatIBAN(iban.replace(/\s/g, "")) ?? "")
  .refine((iban) => isValidIBAN(iban), "Not a valid IBAN: its length or check digits are wrong. Look for a typo");

export const paymentSchema = group("Payment", {
  iban: ibanSchema.optional(),
  bic: text("BIC", 20)
    .transform((bic) => bic.replace(/\s/g, "").toUpperCase())
    .refine((bic) => isValidBIC(bic), "Give a BIC of 8 or 11 characters")
    .optional(),
  account_name: text("Account holder").optional(),
  reference: text("Payment reference", 140).describe("By default, the document's number").optional(),
  url: text("Payment link", 500)
    .refine((url) => /^https?:\/\/\S+$/i.test(url) && URL.canParse(url), "Give a link that starts with https://")
    .describe("{amount}, {currency} and {reference} in it are filled in")
    .optional(),
  terms: multiline("Payment terms", 2000).describe("Also the place for an account that has no IBAN").optional(),
  means: z.enum(["transfer", "card", "cash", "cheque"]).meta({ title: "Way of paying" }).optional(),
  creditor_id: text("Creditor ID", 35).describe("For SEPA direct debits").optional(),
  late_penalty: text("Penalty for late payment").optional(),
  recovery_fee: text("Fee for recovery costs").optional(),
  early_discount: text("Discount for early payment").optional(),
});

export type Payment = z.infer<typeof paymentSchema>;

export function toHex(channels: number[]): string {
  return `#${Buffer.from(channels.map(Math.round)).toString("hex")}`;
}

/** Gives "#rrggbb". */
export const accentColorSchema = text("Accent colour", 30)
  .transform((colour) => {
    const named = COLOURS.get(colour.toLowerCase());
    return named ? toHex(named) : colour.toLowerCase().replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
  })
  .refine((colour) => /^#[\da-f]{6}$/.test(colour), 'Give a colour such as "#1f4e79" or "teal"')
  .meta({ format: "color" });

export const logoSchema = z
  .string("Give a file's id or a URL")
  .trim()
  .meta({ title: "Logo", format: "image", description: "A file's id or a URL" });

export const localeSchema = text("Language and region", 60)
  .transform((tag, context) => {
    try {
      const [supported] = Intl.NumberFormat.supportedLocalesOf(tag.replaceAll("_", "-"));
      if (supported) return supported;
    } catch {
      // A malformed tag gets the same message as an unknown one.
    }
    context.addIssue('Give a language tag such as "en-GB", "de" or "ar-AE"');
    return z.NEVER;
  })
  .describe('Sets the labels, formats and direction: "en-GB", "de", "fr", "es", "ar"');

const CURRENCY_HINT = 'Give an ISO 4217 code such as "EUR" or "USD"';

export const currencySchema = z
  .string(CURRENCY_HINT)
  .trim()
  .toUpperCase()
  .refine(
    (code) => /^[A-Z]{3}$/.test(code) && new Intl.DisplayNames("en", { type: "currency", fallback: "none" }).of(code),
    CURRENCY_HINT,
  )
  .meta({ title: "Currency", description: 'An ISO 4217 code, such as "EUR"' });
