import type { Decimal } from "decimal.js";
import { LRUCache } from "lru-cache";
import { currencyDigits } from "../../../invoice/currency.ts";
import { exact, fixed } from "../../../invoice/exact.ts";
import { ARABIC } from "../labels/ar.ts";
import { GERMAN } from "../labels/de.ts";
import { ENGLISH, type Labels } from "../labels/en.ts";
import { SPANISH } from "../labels/es.ts";
import { FRENCH } from "../labels/fr.ts";

const LANGUAGES: Readonly<Record<string, Labels>> = { en: ENGLISH, de: GERMAN, fr: FRENCH, es: SPANISH, ar: ARABIC };
const RIGHT_TO_LEFT_SCRIPTS = ["Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm"];
const DIRECTION_MARKS = /[\u200e\u200f\u061c]/g;

/** Making a formatter costs far more than using one, and a batch asks for the same few. */
const numberFormats = new LRUCache<string, Intl.NumberFormat>({ max: 200 });
const dateFormats = new LRUCache<string, Intl.DateTimeFormat>({ max: 50 });

/** How a document words and writes things. */
export class Locale {
  readonly tag: string;
  readonly labels: Labels;
  readonly isRightToLeft: boolean;

  constructor(tag = "en", ownLabels: Record<string, string> = {}) {
    const { language, script = "" } = new Intl.Locale(tag).maximize();
    this.tag = tag;
    this.labels = { ...(LANGUAGES[language] ?? ENGLISH), ...ownLabels };
    this.isRightToLeft = RIGHT_TO_LEFT_SCRIPTS.includes(script);
  }

  /** Keeps a sign, digits and a unit in their order inside right-to-left text. */
  inOrder(text: string): string {
    return this.isRightToLeft ? `\u202a${text.replace(DIRECTION_MARKS, "")}\u202c` : text;
  }

  /** `Intl` takes decimal text without passing it through a float. */
  #format(value: Decimal.Value, digits: number, options: Intl.NumberFormatOptions = {}): string {
    const key = `${this.tag} ${digits} ${Object.values(options)}`;
    const format =
      numberFormats.get(key) ??
      new Intl.NumberFormat(this.tag, { ...options, minimumFractionDigits: digits, maximumFractionDigits: digits });
    numberFormats.set(key, format);
    return this.inOrder(format.format(fixed(exact(value), digits) as `${number}`));
  }

  /** With the currency's digits, or more if the value has more, as a unit price may. */
  money(value: Decimal.Value, currency: string): string {
    const digits = Math.max(currencyDigits(currency), exact(value).decimalPlaces());
    // A symbol in a right-to-left script would pull the digits beside it out of order.
    const currencyDisplay = this.isRightToLeft ? "code" : "symbol";
    return this.#format(value, digits, { style: "currency", currency, currencyDisplay });
  }

  number(value: Decimal.Value): string {
    return this.#format(value, exact(value).decimalPlaces());
  }

  percent(value: Decimal.Value): string {
    return this.#format(value, exact(value).decimalPlaces(), { style: "unit", unit: "percent" });
  }

  date(day: string, dateStyle: "long" | "medium" = "long"): string {
    const key = `${this.tag} ${dateStyle}`;
    const format =
      dateFormats.get(key) ?? new Intl.DateTimeFormat(this.tag, { dateStyle, timeZone: "UTC", calendar: "gregory" });
    dateFormats.set(key, format);
    return format.format(new Date(day));
  }

  country(codeOrName: string): string {
    if (!/^[A-Z]{2}$/.test(codeOrName)) return codeOrName;
    return new Intl.DisplayNames(this.tag, { type: "region" }).of(codeOrName) ?? codeOrName;
  }
}
