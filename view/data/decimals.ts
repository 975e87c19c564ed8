// Exact numbers as the person reads and types them. Nothing here goes through a float.

/** What was typed, as a value to store or as the reason why it cannot be. */
export type Reading<Value = unknown> = { value: Value } | { problem: string };

/** Western, Arabic, Persian, Devanagari and Bengali digits. Full-width ones are normalized. */
const ZEROS = [0x30, 0x660, 0x6f0, 0x966, 0x9e6];
/** Thousands, or India's lakhs, with one separator throughout. */
const GROUPED = /^[1-9]\d{0,2}([.,' ])(?:(?:\d{3}\1)*|(?:\d{2}\1)+)\d{3}$/;

/** The host's locale if it is a valid tag, else the browser's. */
export function localeOf(tag: string | undefined): string {
  try {
    return new Intl.NumberFormat(tag?.replace("_", "-")).resolvedOptions().locale;
  } catch {
    return localeOf(undefined);
  }
}

function decimalMark(locale: string): string {
  return (0.5).toLocaleString(locale, { numberingSystem: "latn" }).includes(",") ? "," : ".";
}

function plainText(typed: string): string {
  const digit = (character: string): string =>
    String(ZEROS.map((zero) => character.charCodeAt(0) - zero).find((value) => value >= 0 && value < 10) ?? character);
  return typed
    .replace(/[！-～\s]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Nd}/gu, digit)
    .replace("−", "-")
    .replace(/[’٬]/g, "'")
    .trim();
}

/** Either mark is taken where only one reading exists. "1,250" has two, unless the comma is the locale's decimal mark. */
export function readDecimal(typed: string, locale: string): Reading<string> {
  const mark = decimalMark(locale);
  const text = plainText(typed).replace("٫", mark);
  const digits = text.replace(/^[-+]/, "");
  const exact = (whole: string, fraction = ""): Reading<string> => {
    const unsigned = `${whole.replace(/\D/g, "").replace(/^0*/, "") || "0"}${fraction && `.${fraction}`}`;
    return { value: text.startsWith("-") ? `-${unsigned}` : unsigned };
  };
  const [, whole = "", typedMark = "", fraction = ""] = /^(.*)([.,])(\d*)$/.exec(digits) ?? [];
  if (/^\d+$/.test(digits)) return exact(digits);
  if (GROUPED.test(digits)) {
    if (!/^\d+$/.test(whole)) return exact(digits);
    if (typedMark === mark) return exact(whole, fraction);
    return { problem: `This can be read in two ways. Type ${whole}${fraction} or ${whole}${mark}${fraction}.` };
  }
  const isWholeValid = /^\d*$/.test(whole) || (GROUPED.test(whole) && !whole.includes(typedMark));
  if (isWholeValid && whole + fraction !== "") return exact(whole, fraction);
  return { problem: `Type a number, such as 12${mark}5.` };
}

/** Without grouping, so that it can be edited and read back. */
export function decimalText(value: string | number, locale: string): string {
  const text =
    typeof value === "string"
      ? value
      : value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 21 });
  return /^-?\d*\.\d+$/.test(text) ? text.replace(".", decimalMark(locale)) : text;
}

/** Intl formats a string digit for digit. The server has already given it the currency's decimals. */
export function moneyText(amount: string, currency: string, locale: string): string {
  const digits = amount.split(".")[1]?.length ?? 0;
  const options = {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  } as const;
  return new Intl.NumberFormat(locale, options).format(amount as `${number}`);
}
