import { Decimal } from "decimal.js";
import type { Totals } from "../../shared/data.ts";
import type { CurrencyTotals, Failure } from "../../shared/tools/batch.ts";

export const AMOUNTS = ["net", "tax", "gross", "due"] as const;

const FAILURES_SHOWN = 20;
const Exact = Decimal.clone({ precision: 100 });

/** Sums and failures, in a size that does not grow with the batch. */
export class Tally {
  succeeded = 0;
  failed = 0;
  failures: Failure[] = [];
  readonly #totals = new Map<string, CurrencyTotals>();

  get totals(): CurrencyTotals[] {
    return [...this.#totals.values()].sort((a, b) => a.currency.localeCompare(b.currency));
  }

  succeed(totals: Totals | undefined): void {
    this.succeeded++;
    if (!totals) return;
    const { currency } = totals;
    const sums = this.#totals.get(currency) ?? { currency, documents: 0, net: "0", tax: "0", gross: "0", due: "0" };
    sums.documents++;
    for (const name of AMOUNTS) {
      const digits = Math.max(...[sums[name], totals[name]].map((amount) => amount.split(".")[1]?.length ?? 0));
      sums[name] = new Exact(sums[name]).plus(totals[name]).toFixed(digits);
    }
    this.#totals.set(currency, sums);
  }

  fail(problems: Failure[]): void {
    this.failed++;
    this.failures = [...this.failures, ...problems].sort((a, b) => a.line - b.line).slice(0, FAILURES_SHOWN);
  }
}
