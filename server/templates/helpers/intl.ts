import { LRUCache } from "lru-cache";
import type { Data } from "../../../shared/data.ts";
import { HelperFault } from "../engine/values.ts";
import { type Setting, shown } from "./helper.ts";

const DEFAULT_LOCALE = "en-US";

// Making a formatter takes far longer than using it.
const locales = new LRUCache<string, Intl.Locale>({ max: 100 });
const formatters = new LRUCache<string, Intl.NumberFormat | Intl.DateTimeFormat>({ max: 500 });

/** Intl would take an unknown language for the machine's own. */
function knownLocale(tag: string): Intl.Locale | undefined {
  try {
    const [supported] = Intl.NumberFormat.supportedLocalesOf(tag.replaceAll("_", "-"));
    return supported === undefined ? undefined : new Intl.Locale(supported);
  } catch {
    return undefined;
  }
}

export function localeOf(options: Data, { root }: Setting): Intl.Locale {
  const tag = options.locale || root.locale || DEFAULT_LOCALE;
  const locale = typeof tag === "string" ? (locales.get(tag) ?? knownLocale(tag)) : undefined;
  if (!locale) throw new HelperFault(`the locale ${shown(tag)} is unknown. Give a tag such as "en-GB" or "de-CH"`);
  locales.set(tag as string, locale);
  return locale;
}

function cached<Formatter extends Intl.NumberFormat | Intl.DateTimeFormat, Options>(
  Maker: new (locale: string, options: Options) => Formatter,
  locale: Intl.Locale | string,
  options: Options,
): Formatter {
  const key = `${Maker.name} ${locale} ${JSON.stringify(options)}`;
  if (!formatters.has(key)) formatters.set(key, new Maker(String(locale), options));
  return formatters.get(key) as Formatter;
}

export function numberFormat(locale: Intl.Locale | string, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  return cached(Intl.NumberFormat, locale, options);
}

export function dateFormat(locale: Intl.Locale | string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return cached(Intl.DateTimeFormat, locale, options);
}
