// Dates are YYYY-MM-DD text. They meet `Date` only in UTC, so that no time zone can shift them.
import { refuse } from "./fields.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

/** A formatter takes longer to make than a whole invoice takes to work out. */
const formats = new Map<string, Intl.DateTimeFormat>();

export function dateIn(timeZone: string, time: string): string {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  formats.set(timeZone, format);
  const parts = Object.fromEntries(format.formatToParts(new Date(time)).map(({ type, value }) => [type, value]));
  return `${parts.year}-${parts.month}-${parts.day}`;
}

export function checkOrder(
  first: string | undefined,
  last: string | undefined,
  firstPath: string,
  lastPath: string,
): void {
  if (first && last && last < first) refuse(lastPath, `${last} is before ${firstPath}, ${first}`);
}

export function dueDateOf(issued: string, stated: string | undefined, days: number | undefined): string | undefined {
  if (days === undefined) return stated;
  const [due] = new Date(Date.parse(issued) + days * DAY_MS).toISOString().split("T");
  if (stated && stated !== due)
    refuse("due_date", `${stated} disagrees with due_in_days, which gives ${due}. Give only one`);
  return due;
}
