// What the two syntaxes share. An element is an object whose keys stand in the schema's order.
import type { Decimal } from "decimal.js";
import Builder from "fast-xml-builder";
import { fixed } from "../invoice/exact.ts";
import type { Tax } from "../invoice/tax.ts";
import { AMOUNT_DIGITS } from "./amounts.ts";
import type { Identifier, Invoice, TaxGroup } from "./model.ts";

export type Node = string | false | undefined | Node[] | { [name: string]: Node };

export const PEPPOL_PROCESS = "urn:fdc:peppol.eu:2017:poacc:billing:01:1.0";
export const EN_16931 = "urn:cen.eu:en16931:2017";

/** The element that CII asks for even when it has nothing to say. */
const KEPT_EMPTY = "ram:ApplicableHeaderTradeDelivery";

const builder = new Builder({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  format: true,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

/** The rules forbid empty elements, so what has no text is left out, with its attributes. */
function pruned(node: Node): Node {
  if (typeof node !== "object") return node || undefined;
  if (Array.isArray(node)) {
    const items = node.map(pruned).filter(Boolean);
    return items.length > 0 ? items : undefined;
  }
  const entries = Object.entries(node).flatMap(([name, child]): [string, Node][] => {
    const kept = pruned(child) ?? (name === KEPT_EMPTY ? "" : undefined);
    return kept === undefined ? [] : [[name, kept]];
  });
  return entries.some(([name]) => !name.startsWith("@")) ? Object.fromEntries(entries) : undefined;
}

export function toXml(root: Node): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build(pruned(root))}`;
}

export function amount(value: Decimal | undefined): string | undefined {
  return value && fixed(value, Math.max(AMOUNT_DIGITS, value.decimalPlaces()));
}

export function unlessZero(value: Decimal): Decimal | undefined {
  return value.isZero() ? undefined : value;
}

export function identifier(value: Identifier | undefined): Node {
  return { "@schemeID": value?.scheme, "#text": value?.id };
}

/** What is outside the scope of VAT has no rate (BR-O-05). */
export function rateOf({ category, rate }: Tax): string | undefined {
  return category === "outside_scope" ? undefined : rate.toFixed();
}

/** Germany asks for a rate in every group (BR-DE-14). */
export function groupRateOf(group: TaxGroup, { isGerman }: Invoice): string | undefined {
  return isGerman ? group.rate.toFixed() : rateOf(group);
}

/** A coded cash discount must end in a line break (BR-DE-18). */
export function termsOf({ terms }: Invoice): string | undefined {
  return terms?.endsWith("#") ? `${terms}\n` : terms;
}
