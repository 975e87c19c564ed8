import { DomUtils, parseDocument } from "htmlparser2";
import { fillTemplate } from "../../server/templates/fill.ts";
import { builtIn, CLOCK } from "../invoice/support.ts";

export const KINDS = ["factur-x", "xrechnung", "peppol"] as const;
export const IBAN = "DE02120300000000202051";

const address = (country: string) => ({ street: "Sample 1", postal_code: "1000", city: "Sample Town", country });
const party = (role: string, country: string, more = {}) => ({
  name: `Example ${role}`,
  address: address(country),
  ...more,
});
const lines = (tax_rate: number) => [
  { description: "Design", quantity: 12.5, unit: "h", unit_price: "95.00", tax_rate },
];
const common = { number: "2027-001", issue_date: "2027-03-01", due_in_days: 30, currency: "EUR" };

/** It meets all three standards. */
export const GERMAN = {
  ...common,
  seller: party("Seller", "DE", {
    vat_id: "DE123456789",
    contact: "Accounts",
    phone: "+49 30 1234567",
    email: "seller@example.com",
    electronic_address: "9930:DE123456789",
  }),
  buyer: party("Buyer", "DE", { email: "buyer@example.com", electronic_address: "0204:04011000-1234512345-06" }),
  buyer_reference: "04011000-1234512345-06",
  payment: { iban: IBAN },
  lines: lines(19),
};

export const FRENCH = {
  ...common,
  locale: "fr",
  seller: party("Seller", "FR", { vat_id: "FR32123456789" }),
  buyer: party("Buyer", "France", { registration_number: "987 654 321 00012" }),
  supply_type: "services",
  lines: lines(20),
};

export const BELGIAN = {
  ...common,
  seller: party("Seller", "BE", { vat_id: "BE 0123.456.749" }),
  buyer: party("Buyer", "BE", { vat_id: "BE0987654394" }),
  order_number: "PO-1",
  lines: lines(21),
};

export function fill(eInvoice, data, kind = "invoice") {
  const { html: body, components } = builtIn(kind);
  return fillTemplate({ body, bodyType: "html", components, kind, data, clock: CLOCK, eInvoice });
}

/** The texts of the elements at a path such as "cac:Price/cbc:PriceAmount", which may start at any depth. */
export function textsAt(xml: string, path: string): string[] {
  const found = path.split("/").reduce(
    (nodes, name, depth) =>
      DomUtils.getElementsByTagName(
        name,
        nodes.flatMap(({ children }) => children),
        depth === 0,
      ),
    [parseDocument(xml, { xmlMode: true })],
  );
  return found.map((node) => DomUtils.textContent(node));
}
