import { beforeAll, expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { invoiceCall, SELLER } from "../support/invoices.ts";
import { pdfText } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();
const payment = { iban: "IE29 AIBK 9311 5212 3456 78", bic: "AIBKIE2D" };
const OTHER_IBAN = "DE89370400440532013000";
const buyer = { name: "Example Buyer Ltd", vat_id: "DE123456789" };
const supply = { delivery_date: "2027-02-20", period_start: "2027-02-01", period_end: "2027-02-20" };
let invoice: string;

async function dataAfter(input) {
  const { document_id } = await galley.ok("render_pdf", input);
  return (await galley.ok("get_document", { document_id, include_data: true })).data;
}
const copy = (input = {}) => dataAfter({ from_document_id: invoice, ...input });
const draft = async (data = {}) => (await galley.ok("render_pdf", invoiceCall(data))).document_id;

beforeAll(async () => {
  await galley.ok("update_settings", { seller: SELLER, payment, accent_color: "teal" });
  const wording = { title: "Tax invoice", notes: "Please pay soon" };
  invoice = await draft({
    number: "A-1",
    buyer,
    ship_to: { name: "Depot" },
    order_number: "PO-1",
    ...wording,
    ...supply,
  });
});

test("a credit note or a receipt cites the invoice and keeps its supply, but not its heading or notes", async () => {
  const [credit, receipt] = [await copy({ template_id: "credit-note" }), await copy({ template_id: "receipt" })];
  expect(credit).toMatchObject({ original: { number: "A-1" }, buyer, ...supply });
  expect(receipt).toMatchObject({ invoice_number: "A-1", buyer, ...supply });
  expect(JSON.stringify([credit, receipt])).not.toMatch(/Tax invoice|pay soon/);
});

test("the next invoice keeps the wording and none of the dates", async () => {
  const data = await copy({ data: { buyer: { name: "EXAMPLE BUYER LTD" } } });
  expect(data).toMatchObject({ title: "Tax invoice", buyer: { vat_id: buyer.vat_id }, payment });
  expect(JSON.stringify(data)).not.toContain("2027-");
});

test("a copied quote is not already expired, and a quote cannot be credited", async () => {
  const call = { ...invoiceCall({ number: "Q-1", valid_until: "2027-03-31" }), template_id: "quote" };
  const { document_id: from_document_id } = await galley.ok("render_pdf", call);
  expect(await dataAfter({ from_document_id })).not.toHaveProperty("valid_until");
  expect(await galley.refused("render_pdf", { from_document_id, template_id: "credit-note" })).toContain("a quote");
});

test("an invoice made from a credit note has the saved bank account", async () => {
  const { document_id } = await galley.ok("render_pdf", { from_document_id: invoice, template_id: "credit-note" });
  expect((await dataAfter({ from_document_id: document_id, template_id: "invoice" })).payment).toEqual(payment);
});

test.each([{ data: { buyer: { name: "Second Ltd" } } }, { data_changes: { "buyer.name": "Second Ltd" } }])(
  "a copy for another customer has nothing of the first: %j",
  async (change) => {
    const data = await copy(change);
    expect(data).toMatchObject({ buyer: { name: "Second Ltd" }, seller: SELLER });
    expect(JSON.stringify(data)).not.toMatch(/DE123|Depot|PO-1/);
  },
);

test("a credit note copied for another customer does not cite the first one's invoice", async () => {
  const { document_id } = await galley.ok("render_pdf", { from_document_id: invoice, template_id: "credit-note" });
  const data = await dataAfter({ from_document_id: document_id, data: { buyer: { name: "Second Ltd" } } });
  expect(data).not.toHaveProperty("original");
});

test("a credit note that corrects the customer's name still cites its invoice", async () => {
  const data = await copy({ template_id: "credit-note", data: { buyer: { name: "Example Buyers Ltd" } } });
  expect(data.original.number).toBe("A-1");
});

test("a copy or a draft that names another seller has nothing of the saved one", async () => {
  const data = { seller: { name: "Second Ltd" } };
  const revised = await dataAfter({ document_id: await draft({ payment: { terms: "30 days" } }), data });
  expect(revised).toMatchObject({ ...data, payment: { terms: "30 days" } });
  expect(JSON.stringify([revised, await copy({ data })])).not.toMatch(/BE0123|Brussels|AIBK|teal/);
});

test("another IBAN loses the earlier BIC, and the same one spelt otherwise keeps it", async () => {
  const data = { payment: { iban: OTHER_IBAN } };
  expect((await copy({ data })).payment).toEqual(data.payment);
  expect((await dataAfter({ document_id: await draft(), data })).payment).toEqual(data.payment);
  expect((await dataAfter(invoiceCall({ payment: { iban: "IE29AIBK93115212345678" } }))).payment.bic).toBe(payment.bic);
});

test('"auto" is understood in any case', async () => {
  const final = await galley.ok("finalize_document", {
    document_id: await draft({ number: "Auto" }),
    base_revision: 1,
  });
  expect(final.number).toBe("INV-2027-0001");
  expect(pdfText(await download(final.url))).not.toContain("Draft");
});
