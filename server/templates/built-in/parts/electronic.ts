// What an e-invoice's page says beyond a plain one's, so that it says all that the XML does.
import { EMAIL_SCHEME } from "../../../e-invoice/identifiers.ts";
import type { Invoice, InvoiceLine, Trader } from "../../../e-invoice/model.ts";
import type { Party } from "../../../invoice/shared-fields.ts";
import type { Locale } from "./locale.ts";
import { present } from "./shown.ts";

/** The party, with the number and the address that the XML takes from its other details. */
export function withImplied(party: Party | undefined, trader: Trader | undefined): Party | undefined {
  if (!trader) return party;
  const { endpoint, registration } = trader;
  const address = endpoint && endpoint.scheme !== EMAIL_SCHEME ? `${endpoint.scheme}:${endpoint.id}` : undefined;
  return { registration_number: registration?.id, electronic_address: address, ...party };
}

/** A line as the XML adds it up, where the columns do not show that. */
export function netWorking(line: InvoiceLine | undefined, invoice: Invoice, locale: Locale): string | undefined {
  if (!line || !(line.correction || (invoice.data.prices_include_tax && line.tax.rate.gt(0)))) return undefined;
  const { quantity, price, correction, net } = line;
  const money = (amount: typeof net): string => locale.money(amount, invoice.data.currency);
  const change =
    correction && `${correction.isCharge === correction.amount.gt(0) ? "+" : "−"} ${money(correction.amount.abs())}`;
  const working = present(`${locale.number(quantity)} × ${money(price)}`, change, `= ${money(net)}`).join(" ");
  return `${locale.labels.net_amount} ${locale.inOrder(working)}`;
}
