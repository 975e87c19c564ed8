// As much of an invoice as suits a summary, or one call.
import type { InvoiceLine, ReceivedInvoice } from "../../shared/received-invoice.ts";

export interface Portion {
  /** The first line to give, counted from 0. */
  offset: number;
  /** Characters for the lines. Each of the other lists gets a quarter as many. */
  room: number;
}

export const SUMMARY_PORTION: Portion = { offset: 0, room: 4000 };

const MOST_LINE_ADJUSTMENTS = 20;

/** Never none of some, so that a reader who goes on gets further. */
function fitting<Item>(items: Item[], room: number): Item[] {
  let spent = 0;
  const end = items.findIndex((item) => {
    spent += JSON.stringify(item).length;
    return spent > room;
  });
  return end < 0 ? items : items.slice(0, Math.max(1, end));
}

export function portionOf(invoice: ReceivedInvoice, { offset, room }: Portion): ReceivedInvoice {
  const { lines, payment, taxes = [], adjustments = [], notes = [], problems } = invoice;
  if (!lines || !payment) return invoice;
  const shortened = new Set<string>();
  const noting = <Item>(name: string, all: Item[], kept = fitting(all, room / 4)): Item[] => {
    if (kept.length < all.length) shortened.add(name);
    return kept;
  };
  const bounded = ({ adjustments: all, ...line }: InvoiceLine): InvoiceLine => ({
    ...line,
    adjustments: all && noting("adjustments", all, all.slice(0, MOST_LINE_ADJUSTMENTS)),
  });
  return {
    ...invoice,
    payment: { ...payment, accounts: noting("accounts", payment.accounts) },
    taxes: noting("taxes", taxes),
    adjustments: noting("adjustments", adjustments),
    notes: noting("notes", notes),
    problems: noting("problems", problems, fitting(problems, room)),
    lines: fitting(lines.slice(offset).map(bounded), room),
    shortened: shortened.size > 0 ? [...shortened] : undefined,
  };
}
