// Whole jobs, as a person would ask for them, through a client that shows no views.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { alarms } from "../support/documents.ts";
import { download, temporaryFolder } from "../support/galley.ts";
import { invoiceCall, SELLER } from "../support/invoices.ts";
import { isBlue, svgSquare } from "../support/mock-web.ts";
import { drawPage, pdfText } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const root = temporaryFolder();
afterAll(() => rmSync(root, { recursive: true }));
const galley = sharedGalley({ args: ["--root", root] });

const PAYMENT = { iban: "BE68539007547034", bic: "GKCCBEBB" };

test("a three-rate invoice with a discount, from saved details", async () => {
  const logo = join(root, "logo.svg");
  writeFileSync(logo, svgSquare("blue"));
  await galley.ok("update_settings", {
    seller: SELLER,
    payment: PAYMENT,
    logo,
    currency: "EUR",
    time_zone: "Pacific/Kiritimati",
  });
  rmSync(logo);

  const lines = [
    { description: "Consulting", quantity: 12.5, unit_price: "95.00", tax_rate: 21 },
    { description: "Meals", quantity: 3, unit_price: "33.33", tax_rate: 12 },
    { description: "Books", quantity: 7, unit_price: "14.99", tax_rate: 6 },
  ];
  const data = { number: "auto", buyer: { name: "Example Buyer Ltd" }, lines, discount_percent: 10, due_in_days: 30 };
  const draft = await galley.ok("render_pdf", { template_id: "invoice", data });
  expect(draft.totals).toMatchObject({ net: "1253.18", tax: "240.91", due: "1494.09" });

  const { summary, text, pdf } = await galley.print(
    { document_id: draft.document_id, base_revision: 1 },
    "finalize_document",
  );
  for (const part of ["1,494.09", "224.44", SELLER.name, SELLER.vat_id, summary.number]) expect(text).toContain(part);
  expect(drawPage(pdf).count(isBlue)).toBeGreaterThan(400);
  expect(alarms(summary)).toEqual([]);
  const [listed] = (await galley.ok("list_documents", { number: summary.number })).documents;
  expect(listed.date).toBe(new Date(summary.finalized_at).toLocaleDateString("sv", { timeZone: "Pacific/Kiritimati" }));
});

test("saved details never reach another seller's invoice, another account or an earlier document", async () => {
  await galley.ok("update_settings", { seller: SELLER, payment: PAYMENT });
  const earlier = await galley.print(invoiceCall());
  expect((await galley.print(invoiceCall({ seller: { name: "Other Firm Ltd" } }))).text).not.toMatch(
    /BE01|BE68|Sample Street/,
  );
  expect((await galley.print(invoiceCall({ payment: { iban: "DE89370400440532013000" } }))).text).not.toContain(
    PAYMENT.bic,
  );

  await galley.ok("update_settings", { seller: { address: { street: "9 New Road" } } });
  expect((await galley.print({ document_id: earlier.id, data_changes: { "lines.0.quantity": 9 } })).text).toContain(
    "1 Sample Street",
  );
  expect(await galley.refused("update_settings", { time_zone: "Mars/Base" })).toMatch(/^time_zone: /);
  expect(await galley.refused("update_settings", { payment: { iban: "BE68539007547035" } })).toMatch(/^payment.iban: /);
});

test("last month's invoice is found unchanged, and a credit note cites it", async () => {
  const { id: template_id } = await galley.ok("create_template", {
    name: "House invoice",
    from_template_id: "invoice",
  });
  const lines = [{ description: "استشارات", quantity: 1, unit_price: "32.569" }];
  const buyer = { name: "شركة المثال", vat_id: "DE123456789" };
  const { data } = invoiceCall({
    number: "2026-118",
    issue_date: "2026-12-03",
    locale: "ar-u-nu-latn",
    currency: "KWD",
    tax_category: "reverse_charge",
    buyer,
    lines,
  });
  const previewed = await galley.print({ template_id, data });
  await galley.ok("finalize_document", { document_id: previewed.id, base_revision: 1 });
  await galley.ok("delete_template", { template_id });

  const search = async (filters) =>
    (await galley.ok("list_documents", filters)).documents.map(({ document_id }) => document_id);
  expect(await search({ customer: "المثال", from: "2026-12-01", to: "2026-12-31", status: "final" })).toEqual([
    previewed.id,
  ]);
  expect(await search({ query: "2026-118" })).toEqual([previewed.id]);
  expect(
    (await download((await galley.ok("get_document", { document_id: previewed.id })).url)).equals(previewed.pdf),
  ).toBe(true);

  const credit = await galley.ok("render_pdf", { from_document_id: previewed.id, template_id: "credit-note" });
  expect(credit).toMatchObject({ number: "auto", totals: { currency: "KWD", tax: "0.000", gross: "32.569" } });
  const final = await galley.ok("finalize_document", { document_id: credit.document_id, base_revision: 1 });
  expect(final.number).toMatch(/^CN-\d{4}-0001$/);
  expect(pdfText(await download(final.url))).toMatch(/2026-118[\s\S]*32\.569/);

  const copy = await galley.ok("render_pdf", { from_document_id: previewed.id });
  const copied = await galley.ok("get_document", { document_id: copy.document_id, include_data: true });
  expect(copied.data).toMatchObject({ number: "auto", buyer });
  expect(copied.data).not.toHaveProperty("issue_date");
  expect(
    await galley.refused("render_pdf", { from_document_id: copy.document_id, template_id: "credit-note" }),
  ).toContain("draft");
});

test.each([
  ["https://pay.example/invoice-17", undefined],
  ["https://pay.example/saved", "https://pay.example/saved"],
  ["https://pay.example/?for={reference}", "https://pay.example/?for={reference}"],
])("the copy of an invoice with the payment link %s has %s", async (url, copied) => {
  await galley.ok("update_settings", { payment: { url: "https://pay.example/saved" } });
  const original = await galley.ok("render_pdf", invoiceCall({ payment: { url } }));
  const { document_id } = await galley.ok("render_pdf", { from_document_id: original.document_id });
  expect((await galley.ok("get_document", { document_id, include_data: true })).data.payment.url).toBe(copied);
});

test("a date that does not exist finds nothing, and says so", async () => {
  expect(await galley.refused("list_documents", { from: "2027-13-01" })).toMatch(/^from: Give a real date/);
});
