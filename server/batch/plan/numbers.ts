import { Decimal } from "decimal.js";

export type DecimalSeparator = "." | ",";

const CURRENCY_CODES = new Set(Intl.supportedValuesOf("currency"));
const CURRENCY_SIGN = /[A-Z]{0,2}\p{Sc}|(?<![A-Za-z])([A-Z]{3}|kr\.?|zł|Kč|Ft|Fr\.)(?![A-Za-z])/u;
const MAX_CHARACTERS = 60;

/** Thousands are in threes, or as in India in twos before the last three. */
function pattern(decimal: DecimalSeparator, group: DecimalSeparator): RegExp {
  const grouped = `[1-9]\\d{0,2}(?:[${group} ']\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3}`;
  return new RegExp(`^(?=.*\\d)(\\d*|${grouped})(?:[${decimal}](\\d*|-+))?(e[+-]?\\d\\d?)?$`, "i");
}

const PATTERNS = { ".": pattern(".", ","), ",": pattern(",", ".") };

/** The currency's sign or code in an amount, such as "€" or "USD". */
export function currencySignIn(text: string): string | undefined {
  const [sign] = CURRENCY_SIGN.exec(text) ?? [];
  return sign && /^[A-Z]{3}$/.test(sign) && !CURRENCY_CODES.has(sign) ? undefined : sign;
}

/** The plain decimal that a text stands for, under each separator that it can be read with. */
export function numberReadings(text: string): Map<DecimalSeparator, string> {
  const readings = new Map<DecimalSeparator, string>();
  if (text.length > MAX_CHARACTERS) return readings;
  const bare = text
    .normalize("NFKC")
    .replace(currencySignIn(text) ?? /%/, "")
    .replace(/[−–—]/g, "-")
    .replaceAll("’", "'")
    .replace(/\p{Cf}/gu, "")
    .trim();
  // Accounts write a negative amount in brackets, or with the minus last.
  const negative = /^(?:-(.*)|\((.*)\)|(.*\d)\s*-)$/.exec(bare);
  const digits = (negative ? negative.slice(1).join("") : bare.replace(/^\+/, "")).trim();
  for (const separator of [".", ","] as const) {
    const [, whole, decimals = "", exponent] = PATTERNS[separator].exec(digits) ?? [];
    if (whole === undefined || whole.includes(separator)) continue;
    const fraction = decimals.replaceAll("-", "");
    const plain = `${negative ? "-" : ""}${BigInt(whole.replace(/\D/g, ""))}${fraction && `.${fraction}`}`;
    readings.set(separator, exponent ? new Decimal(plain + exponent).toFixed() : plain);
  }
  return readings;
}
