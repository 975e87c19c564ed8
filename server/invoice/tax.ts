import type { Decimal } from "decimal.js";
import { exact } from "./exact.ts";
import { refuse } from "./fields.ts";
import type { Sale, TaxCategory, TaxFields } from "./sale.ts";

export interface Tax {
  category: TaxCategory;
  /** In percent. */
  rate: Decimal;
}

export function statesTax({ tax_rate, tax_category }: TaxFields): boolean {
  return tax_rate !== undefined || tax_category !== undefined;
}

/** The tax on a line, an allowance or a charge. What it does not state comes from the document. */
export function taxOf(item: TaxFields, sale: Sale, path: string): Tax {
  const isUntaxed = item.tax_category !== undefined && item.tax_category !== "standard";
  const given = item.tax_rate ?? (isUntaxed ? "0" : sale.tax_rate);
  const stated = item.tax_category ?? sale.tax_category;
  const rate = exact(given ?? 0);
  if (stated === undefined || stated === "standard") {
    if (rate.gt(0)) return { category: "standard", rate };
    if (stated && given === undefined) refuse(`${path}.tax_rate`, "Missing. The standard category needs a rate");
    return { category: sale.exemption_reason ? "exempt" : "zero", rate };
  }
  if (rate.gt(0)) {
    const field = item.tax_rate === undefined ? "tax_rate" : `${path}.tax_rate`;
    refuse(field, `${stated} carries no tax, but the rate is ${given}. Give 0, or change tax_category`);
  }
  return { category: stated, rate };
}

/** Among taxed lines, a line with no rate is more likely a slip than free of tax. */
export function checkRatesAreStated(sale: Sale): void {
  if (statesTax(sale) || !sale.lines.some(({ tax_rate }) => Number(tax_rate) > 0)) return;
  const index = sale.lines.findIndex((line) => !statesTax(line));
  if (index >= 0) refuse(`lines.${index}.tax_rate`, "Missing, though other lines are taxed. Give its rate, or 0");
}

export function groupByTax<Item extends { tax: Tax }>(items: Item[]): { tax: Tax; items: Item[] }[] {
  const groups = new Map<string, { tax: Tax; items: Item[] }>();
  for (const item of items) {
    const key = `${item.tax.category} ${item.tax.rate}`;
    const group = groups.get(key) ?? { tax: item.tax, items: [] };
    group.items.push(item);
    groups.set(key, group);
  }
  return [...groups.values()];
}
