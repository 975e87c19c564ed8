import type { FrameLocator, Locator, Page } from "playwright-core";
import type { Data } from "../../shared/data.ts";

type Root = FrameLocator | Page | Locator;

export const LINES = [
  { description: "Brand workshop", quantity: 12.5, unit_price: "95.00", tax_rate: 21 },
  { description: "Printed guide", quantity: 3, unit_price: "33.33", tax_rate: 12 },
  { description: "Coffee beans", quantity: 7, unit_price: "14.99", tax_rate: 6 },
];

export function manyLines(count: number): Data[] {
  return Array.from({ length: count }, (_, index) => ({
    description: `Part no. A${index + 1}`,
    quantity: 1,
    unit_price: "10.00",
    tax_rate: 21,
  }));
}

/** Arguments for `render_pdf`. With nothing changed, €1,494.09 is due. */
export function invoice(changes: Data = {}): Record<string, unknown> {
  const address = (street: string): Data => ({ street, postal_code: "1000", city: "Brussels", country: "BE" });
  const data = {
    number: "auto",
    issue_date: "2027-01-01",
    due_date: "2027-01-31",
    currency: "EUR",
    locale: "en-GB",
    seller: { name: "Example Studio Ltd", address: address("1 Sample Street"), vat_id: "BE0123456749" },
    buyer: { name: "Example Buyer Ltd", address: address("12 Market Street") },
    lines: LINES,
    discount_percent: 10,
  };
  return { template_id: "invoice", data: { ...data, ...changes } };
}

export function group(root: Root, name: string): Locator {
  return root.getByRole("group", { name, exact: true });
}

export function field(root: Root, name: string): Locator {
  return root.getByLabel(name, { exact: true });
}

export async function enter(input: Locator, text: string): Promise<void> {
  await input.fill(text);
  await input.press("Enter");
}

/** Net, tax, total and due, as shown. */
export function amounts(root: Root): Promise<string[]> {
  return root.getByRole("region", { name: "Status" }).locator("dd").allTextContents();
}
