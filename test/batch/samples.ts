import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { download } from "../support/galley.ts";

export const COMMON = { currency: "EUR", issue_date: "2027-03-01", seller: { name: "Example Seller GmbH" } };

/** As a German spreadsheet saves it. The sums are 1,493.75 net and 1,770.97 gross. */
export const ORDERS = `\uFEFF${[
  "Orders, March 2027;;;;;",
  ";;;;;",
  "Customer;Postcode;Description;Qty;Unit price;VAT %",
  'Example Buyer Ltd;01067;"Design; two rounds";12,5;95,00 €;19%',
  "Müller & Söhne;04109;Hosting;3;33,75 €;19%",
  ";;;;;",
  "Example Buyer Ltd;01067;Books;2;27,50 €;7%",
  "Third Firm;80331;Support;1;150,00 €;19%",
  "Total;;;18,5;;",
].join("\r\n")}\r\n`;

export function invoiceRows(count: number) {
  return Array.from({ length: count }, (_, index) => ({
    "buyer.name": `Buyer ${index + 1}`,
    description: "Hosting",
    quantity: `${index + 1}`,
    unit_price: "10.00",
    tax_rate: 20,
  }));
}

export async function zipEntries(url: string) {
  return unzipSync(await download(url));
}

export async function totalsRows(url: string) {
  return parse(strFromU8(await download(url)), { bom: true, columns: true }) as Record<string, string>[];
}
