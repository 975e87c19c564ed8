import { z } from "zod";

export type DateOrder = "dmy" | "mdy" | "ymd";

const MONTH_LOCALES = ["en", "en-GB", "de", "fr", "es", "it", "nl", "pt"];
const TIME = /(T|,? +)\d{1,2}:\d\d(:\d\d(\.\d+)?)?\s?([ap]m)?\s?(Z|UTC|[+-]\d\d:?(\d\d)?)?$/i;
/** As in POSIX, 68 is 2068 and 69 is 1969. */
const LAST_SHORT_YEAR = 68;
const MAX_CHARACTERS = 60;
const isoDate = z.iso.date();

const MONTHS = new Map(
  MONTH_LOCALES.flatMap((locale) =>
    (["long", "short"] as const).flatMap((month) => {
      const names = new Intl.DateTimeFormat(locale, { month, timeZone: "UTC" });
      return Array.from({ length: 12 }, (_, index) => {
        const name = names.format(Date.UTC(2000, index, 1));
        return [name.toLowerCase().replace(".", ""), `${index + 1}`] as const;
      });
    }),
  ),
);

function realDate(order: DateOrder, parts: string[]): string | undefined {
  const [year = "", month = "", day = ""] = [..."ymd"].map((part) => parts[order.indexOf(part)]);
  const century = year.length === 2 ? (Number(year) > LAST_SHORT_YEAR ? "19" : "20") : "";
  const date = `${century}${year}-${(MONTHS.get(month) ?? month).padStart(2, "0")}-${day.padStart(2, "0")}`;
  return isoDate.safeParse(date).success ? date : undefined;
}

/**
 * The date that a text stands for, under each order that it can be read in. A time and its zone are dropped, so the
 * day is the one that was written.
 */
export function dateReadings(text: string): Map<DateOrder, string> {
  if (text.length > MAX_CHARACTERS) return new Map();
  const written = text.normalize("NFKC").replace(TIME, "").toLowerCase();
  const parts = written
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(/(?<=\d)(st|nd|rd|th|er)\b| (de|of) /g, " ")
    .split(/[\s,./年月日-]+/)
    .filter(Boolean);
  if (parts.length !== 3) return new Map();
  const isNamed = parts.some((part) => MONTHS.has(part));
  const isYearFirst = parts[0]?.length === 4 && !MONTHS.has(parts[0]);
  if (isNamed || isYearFirst) {
    // Such a date says nothing about how the column's others are written, so it counts for every order.
    const date = realDate(isYearFirst ? "ymd" : MONTHS.has(parts[0] ?? "") ? "mdy" : "dmy", parts);
    return new Map(date ? (["dmy", "mdy", "ymd"] as const).map((order) => [order, date]) : []);
  }
  // Dates with dots have the day first wherever they are used, and a short year comes first only with dashes.
  const orders: DateOrder[] = written.includes(".") ? ["dmy"] : ["dmy", "mdy"];
  if (written.includes("-")) orders.push("ymd");
  return new Map(
    orders.flatMap((order) => {
      const date = realDate(order, parts);
      return date ? [[order, date]] : [];
    }),
  );
}
