import type { Decimal } from "decimal.js";
import { currencyDigits } from "../../invoice/currency.ts";
import { HelperFault, lookUp, Missing, Printable, settled } from "../engine/values.ts";
import { digitsIn, type Helper, numberIn, shown } from "./helper.ts";
import { localeOf, numberFormat } from "./intl.ts";

const DIGITS_KEPT = 10;

/** Intl takes a decimal string exactly, and rounds halves away from zero. */
function figure(value: Decimal, locale: Intl.Locale, options: Intl.NumberFormatOptions): Printable {
  const format = numberFormat(locale, { ...options, signDisplay: "negative" });
  return new Printable(format.format(settled(value).toFixed() as Intl.StringNumericLiteral), "figure");
}

function fractionDigits(least: number | undefined, most: number | undefined): Intl.NumberFormatOptions {
  return {
    minimumFractionDigits: least ?? 0,
    maximumFractionDigits: Math.max(least ?? 0, most ?? least ?? DIGITS_KEPT),
  };
}

const DISPLAYS = ["symbol", "narrowSymbol", "code", "name"] as const;

export const NUMBER_HELPERS: Record<string, Helper> = {
  formatCurrency: {
    usage: "value [code]",
    options: ["locale", "currency", "digits", "maxDigits", "display"],
    about:
      "Money, with the currency's digits. `maxDigits=6` lets a unit price keep extra ones. " +
      '`display="code"` prints EUR for €.',
    takes: "decimal",
    run: ([value, given], options, setting) => {
      const code = given ?? options.currency ?? lookUp(setting.root, ["currency"]);
      if (code instanceof Missing) return code;
      if (typeof code !== "string" || !/^[a-z]{3}$/i.test(code)) {
        throw new HelperFault(`${shown(code)} is not a currency. Give a code such as "EUR"`);
      }
      const currencyDisplay = DISPLAYS.find((display) => display === (options.display ?? "symbol"));
      if (!currencyDisplay) throw new HelperFault(`display is one of ${DISPLAYS.join(", ")}`);
      const currency = code.toUpperCase();
      const digits = fractionDigits(digitsIn(options.digits) ?? currencyDigits(currency), digitsIn(options.maxDigits));
      const style = { style: "currency", currency, currencyDisplay, ...digits } as const;
      return figure(numberIn(value, 0), localeOf(options, setting), style);
    },
  },
  formatNumber: {
    usage: "value [digits]",
    options: ["locale", "maxDigits"],
    about: `A number with the locale's separators. Without \`digits\` it keeps its own, up to ${DIGITS_KEPT}.`,
    takes: "decimal",
    run: ([value, digits], options, setting) =>
      figure(
        numberIn(value, 0),
        localeOf(options, setting),
        fractionDigits(digitsIn(digits), digitsIn(options.maxDigits)),
      ),
  },
  percent: {
    usage: "value [digits]",
    options: ["locale"],
    about: "19 gives 19%, or 19 % where the locale writes it so.",
    takes: "decimal",
    run: ([value, digits], options, setting) =>
      figure(numberIn(value, 0).div(100), localeOf(options, setting), {
        style: "percent",
        ...fractionDigits(digitsIn(digits), undefined),
      }),
  },
};
