import { HelperFault, Printable } from "../engine/values.ts";
import type { Clock } from "../template.ts";
import { type Helper, shown, textIn } from "./helper.ts";
import { dateFormat, localeOf } from "./intl.ts";

interface Moment {
  date: Date;
  timeZone: string;
}

const STYLES = new Map<string, Intl.DateTimeFormatOptions>([
  ["short", { year: "numeric", month: "2-digit", day: "2-digit" }],
  ["medium", { dateStyle: "medium" }],
  ["long", { dateStyle: "long" }],
  ["full", { dateStyle: "full" }],
  ["month", { year: "numeric", month: "long" }],
  ["time", { timeStyle: "short" }],
  ["datetime", { dateStyle: "medium", timeStyle: "short" }],
]);

const TOKENS: Record<string, [Intl.DateTimeFormatPartTypes, Intl.DateTimeFormatOptions]> = {
  YYYY: ["year", { year: "numeric" }],
  YY: ["year", { year: "2-digit" }],
  // Beside a day, a month's name takes the case that a date needs.
  MMMM: ["month", { month: "long", day: "numeric" }],
  MMM: ["month", { month: "short" }],
  MM: ["month", { month: "2-digit" }],
  M: ["month", { month: "numeric" }],
  DD: ["day", { day: "2-digit" }],
  D: ["day", { day: "numeric" }],
  HH: ["hour", { hour: "2-digit", hourCycle: "h23" }],
  mm: ["minute", { hour: "2-digit", minute: "2-digit" }],
};
const TOKEN = new RegExp(Object.keys(TOKENS).join("|"), "g");

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

/** A date or time with no offset is read and printed in one zone, so it cannot shift. */
function momentOf(value: unknown, clock: Clock): Moment {
  if (value === "today" || value === "now") return { date: new Date(clock.time), timeZone: clock.timeZone };
  const [, day, time = "00:00", offset] = (typeof value === "string" && ISO_DATE.exec(value.trim())) || [];
  const date = new Date(`${day}T${time}${offset ?? "Z"}`);
  // Date rolls 30 February over into March.
  if (Number.isNaN(date.getTime()) || !new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}`)) {
    throw new HelperFault(`${shown(value)} is not a date. Give YYYY-MM-DD, an ISO timestamp or "today"`, 0);
  }
  return { date, timeZone: offset ? clock.timeZone : "UTC" };
}

function formatIn(locale: Intl.Locale, timeZone: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return dateFormat(locale, { ...options, timeZone, calendar: locale.calendar ?? "gregory" });
}

function byPattern({ date, timeZone }: Moment, pattern: string, locale: Intl.Locale): string {
  return pattern.replace(TOKEN, (token) => {
    const [type, options] = TOKENS[token] as (typeof TOKENS)[string];
    const parts = formatIn(locale, timeZone, options).formatToParts(date);
    return parts.find((part) => part.type === type)?.value ?? "";
  });
}

function isoDate(moment: Moment): string {
  return byPattern(moment, "YYYY-MM-DD", new Intl.Locale("en-US"));
}

export function today(clock: Clock): string {
  return isoDate(momentOf("today", clock));
}

export const DATE_HELPERS: Record<string, Helper> = {
  formatDate: {
    usage: "value [style]",
    options: ["locale"],
    about:
      `The style is ${[...STYLES.keys()].join(", ")}, iso, or a pattern such as "DD.MM.YYYY"; medium by default. ` +
      'A plain date never shifts. A timestamp or "today" is read in the workspace\'s time zone.',
    takes: "date",
    run: ([value, given = "medium"], options, setting) => {
      const moment = momentOf(value, setting.clock);
      const locale = localeOf(options, setting);
      const style = textIn(given, 1);
      const named = STYLES.get(style);
      if (named) return new Printable(formatIn(locale, moment.timeZone, named).format(moment.date), "figure");
      if (style === "iso") return new Printable(isoDate(moment), "figure");
      const pattern = style.replace(/[dy]/g, (letter) => letter.toUpperCase());
      if (/[a-z]/i.test(pattern.replace(TOKEN, "")) || /D{3}|M{5}/.test(pattern)) {
        const ways = `${[...STYLES.keys()].join(", ")}, iso, or a pattern of ${Object.keys(TOKENS).join(" ")}`;
        throw new HelperFault(`the style ${shown(style)} is unknown. Use ${ways}`);
      }
      return new Printable(byPattern(moment, pattern, locale), "figure");
    },
  },
};
