// XRechnung 3.0. Peppol has the same rules, under other names, for trade within Germany.
import { isEmail } from "../identifiers.ts";
import type { Invoice } from "../model.ts";
import type { Problems } from "../problems.ts";

const CASH_DISCOUNT = /^#SKONTO#TAGE=\d+#PROZENT=\d+\.\d\d(#BASISBETRAG=-?\d+\.\d\d)?#$/;

/** A line of the terms that starts with # is read as a cash discount, and the last such mark must end its line. */
function areReadable(terms: string): boolean {
  const lines = terms.split("\n").map((line) => line.replace(/^[ \t]+|[ \t]+$/g, ""));
  const coded = lines.filter((line) => line.trimStart().startsWith("#"));
  const last = lines.findLast((line) => /#.+#/s.test(line));
  return coded.length === 0 || (coded.every((line) => CASH_DISCOUNT.test(line)) && coded.includes(last ?? ""));
}

export function checkGermany(invoice: Invoice, problems: Problems): void {
  const { kind, data, seller, buyer, shipTo, settlement, isCredit, calculation, terms = "" } = invoice;
  const rule = (number: number): string =>
    kind === "peppol" ? `DE-R-${`${number}`.padStart(3, "0")}` : `BR-DE-${number}`;
  problems.need(data.buyer_reference, "buyer_reference", rule(15), "Give the Leitweg-ID, or the buyer's own reference");
  problems.need(seller.address.city, "seller.address.city", rule(3));
  problems.need(seller.address.postalCode, "seller.address.postal_code", rule(4));
  problems.need(seller.contact, "seller.contact", rule(5), "Name a person or a department");
  problems.need(seller.phone, "seller.phone", rule(6));
  problems.check(/(\d\D*){3}/.test(seller.phone ?? ""), "seller.phone", rule(27), "Give at least three digits");
  problems.need(seller.email, "seller.email", rule(7));
  problems.check(isEmail(seller.email ?? ""), "seller.email", rule(28), "Give one email address");
  problems.need(buyer.address.city, "buyer.address.city", rule(8));
  problems.need(buyer.address.postalCode, "buyer.address.postal_code", rule(9));
  if (shipTo?.address) {
    problems.need(shipTo.address.city, "ship_to.address.city", rule(10));
    problems.need(shipTo.address.postalCode, "ship_to.address.postal_code", rule(11));
  }
  const saysHow = isCredit || calculation.due.lte(0) || settlement?.means;
  problems.need(saysHow, "payment.iban", rule(1), "Give it, payment.url, payment.means or direct_debit");
  const wayOut = "A line that starts with # must read like #SKONTO#TAGE=14#PROZENT=2.00#, with no #…# after it";
  problems.check(areReadable(terms), "payment.terms", rule(18), wayOut);
  if (kind === "xrechnung") {
    problems.need(buyer.endpoint, "buyer.electronic_address", "PEPPOL-EN16931-R010", "Give it, or buyer.email");
  }
}
