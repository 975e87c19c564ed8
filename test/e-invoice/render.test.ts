import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { readInvoice } from "../../server/received/received.ts";
import { CLI, download, startGalley, temporaryFolder } from "../support/galley.ts";
import { pdfText } from "../support/pdf.ts";
import { storeEnv } from "../support/stores.ts";
import { hasVeraPdf, VERAPDF_TIMEOUT, veraPdfFailures } from "../support/verapdf.ts";
import { BELGIAN, FRENCH, GERMAN, KINDS, textsAt } from "./support.ts";

const galley = await startGalley();
const { ok, refused } = galley;
afterAll(() => galley.close());

const call = (e_invoice, data = {}, more = {}) => ({
  template_id: "invoice",
  e_invoice,
  data: { ...GERMAN, ...data },
  ...more,
});
const render = (...given: Parameters<typeof call>) => ok("render_pdf", call(...given));
const xmlOf = async ({ xml_url }) => (await download(xml_url)).toString();
const pageOf = async ({ url }) => pdfText(await download(url)).replace(/\s+/g, " ");

/** The embedded invoice, as its receiver reads it. */
const received = async ({ url }) => readInvoice({ pdf: await download(url) });

test.each([
  ["factur-x", ["Factur-X EN 16931", "PDF/A-3b"], undefined],
  ["xrechnung", ["XRechnung 3.0", "PDF/A-3b"], "ram:DuePayableAmount"],
  ["peppol", ["Peppol BIS Billing 3.0", "Factur-X EN 16931", "PDF/A-3b"], "cbc:PayableAmount"],
])("%s has one amount due in the result, on the page and in the XML", async (kind, standards, element) => {
  const result = await render(kind);
  expect(result).toMatchObject({ standards, totals: { due: "1413.13" } });
  expect(await pageOf(result)).toContain("€1,413.13");
  expect(await received(result)).toMatchObject({ number: "2027-001", totals: { due: "1413.13" }, problems: [] });
  if (element) expect(textsAt(await xmlOf(result), element)).toEqual(["1413.13"]);
  else expect(result.xml_url).toBeUndefined();
});

test.runIf(hasVeraPdf)("the PDFs are PDF/A-3b and, if asked, PDF/UA-1", { timeout: VERAPDF_TIMEOUT }, async () => {
  const files = {};
  for (const kind of KINDS) files[kind] = await download((await render(kind, {}, { accessible: true })).url);
  expect(await veraPdfFailures(files, "3b")).toEqual({});
  expect(await veraPdfFailures(files, "ua1")).toEqual({});
});

test("the XML's file has the document's name, and goes with the document", async () => {
  const { xml_url, document_id } = await render("peppol");
  expect(fileURLToPath(xml_url)).toMatch(/Invoice 2027-001\.xml$/);
  await ok("delete_document", { document_id });
  expect(existsSync(fileURLToPath(xml_url))).toBe(false);
});

test("over HTTP, the XML is a download that ends with the document", async () => {
  const http = await startGalley({ transport: "http" });
  try {
    const { xml_url, document_id } = await http.ok("render_pdf", call("xrechnung"));
    const response = await fetch(xml_url);
    expect(response.headers.get("content-disposition")).toBe('attachment; filename="Invoice 2027-001.xml"');
    expect(textsAt(await response.text(), "rsm:ExchangedDocument/ram:ID")).toEqual(["2027-001"]);
    await http.ok("delete_document", { document_id });
    expect((await fetch(xml_url)).ok).toBe(false);
  } finally {
    await http.close();
  }
});

test("a draft is checked at once, and gets its XML with its number", async () => {
  expect(await refused("render_pdf", call("xrechnung", { number: "auto", buyer_reference: null }))).toContain(
    "BR-DE-15",
  );
  const draft = await render("xrechnung", { number: "auto" });
  expect(draft.standards).toEqual(["PDF/A-3b"]);
  expect(draft.xml_url).toBeUndefined();
  expect(draft.notes.join()).toContain("no XML");
  expect(await received(draft)).toBeUndefined();

  const final = await ok("finalize_document", { document_id: draft.document_id, base_revision: 1 });
  expect(textsAt(await xmlOf(final), "rsm:ExchangedDocument/ram:ID")).toEqual([final.number]);
  expect(final.notes.join()).not.toContain("no XML");

  const credit = await ok("render_pdf", {
    from_document_id: final.document_id,
    template_id: "credit-note",
    data: { number: "CN-1" },
  });
  expect(await received(credit)).toMatchObject({ kind: "credit_note", preceding_invoice: final.number, problems: [] });
  const receipt = await ok("render_pdf", { from_document_id: final.document_id, template_id: "receipt" });
  expect(receipt.standards).toBeUndefined();
});

test("changes in the view keep it valid, or are refused", async () => {
  const first = await render("peppol");
  const { document_id } = first;
  const smaller = await ok("rerender_pdf", { document_id, base_revision: 1, format: { preset: "a5" } });
  expect(await xmlOf(smaller)).toBe(await xmlOf(first));
  const changed = await ok("rerender_pdf", { document_id, base_revision: 2, data: { "lines.0.quantity": 1 } });
  expect(textsAt(await xmlOf(changed), "cbc:PayableAmount")).toEqual(["113.05"]);
  expect((await received(changed)).totals.due).toBe("113.05");
  const broken = { document_id, base_revision: 3, data: { "buyer.address.country": null } };
  expect(await refused("rerender_pdf", broken)).toMatch(/data\.buyer\.address\.country.*BR-11/);
  expect((await ok("render_pdf", { document_id, e_invoice: null })).xml_url).toBeUndefined();
  expect((await ok("render_pdf", { document_id, e_invoice: "xrechnung" })).standards).toContain("XRechnung 3.0");
});

test("an edit that would break it is refused", async () => {
  const { document_id } = await render("xrechnung");
  const operations = [{ type: "encrypt", password: "secret" }];
  expect(await refused("edit_pdf", { document_id, operations })).toMatch(/e-invoice|PDF\/A/);
});

test("a page that no longer agrees with the XML is refused", async () => {
  const { document_id } = await render("factur-x", { number: "auto" });
  const edit = (find, replace) => refused("render_pdf", { document_id, edits: [{ find, replace }] });
  expect(await edit("{{> builtin-sums @root}}", "")).toContain("1413.13, is not on the page");
  expect(await edit("</head>", "<style>.grand { display: none !important }</style></head>")).toContain(
    "not on the page",
  );
  expect(await edit("{{> builtin-payment}}", "IE29 AIBK 9311 5212 3456 78")).toContain("another account");
});

test.each([
  { locale: "ar-EG" },
  { locale: "fr", lines: [{ description: "Return", quantity: -1000, unit_price: 9.99, tax_rate: 19 }] },
  { locale: "de-CH", currency: "JPY" },
  { locale: "hi-IN", prepaid: "1413.13" },
])("the amount due is found on the page in $locale", async (data) => {
  expect((await render("factur-x", data)).standards).toContain("Factur-X EN 16931");
});

test("a copy of the template makes e-invoices, and other documents are refused", async () => {
  const { id } = await ok("create_template", { name: "Ours", from_template_id: "invoice" });
  expect((await render("peppol", {}, { template_id: id })).xml_url).toBeDefined();
  for (const source of [
    { html: "<p>Due: 5</p>" },
    { template_id: "quote", data: { currency: "EUR", lines: GERMAN.lines } },
  ]) {
    expect(await refused("render_pdf", { ...source, e_invoice: "factur-x" })).toContain(
      "invoice or credit-note template",
    );
  }
});

test("the page shows what the XML adds", async () => {
  const lines = [{ description: "Livre", quantity: 3, unit_price: "9.99", tax_rate: 5.5 }];
  const french = await pageOf(
    await ok("render_pdf", call("factur-x", {}, { data: { ...FRENCH, lines, prices_include_tax: true } })),
  );
  for (const words of ["0225:987654321", "HT 3 × 9,47 € = 28,41 €", "Prestation de services", "40 €", "escompte"]) {
    expect(french).toContain(words);
  }
  expect(await pageOf(await ok("render_pdf", call("peppol", {}, { data: BELGIAN })))).toContain("0208:0987654394");
});

describe("batches and commands", () => {
  const { number: _number, buyer, ...common } = GERMAN;
  const rows = [{ buyer }, { buyer: { ...buyer, name: "Second Buyer" } }];

  test("a dry run names the bad rows, and the ZIP holds the XML files", async () => {
    const batch = { template_id: "invoice", e_invoice: "peppol", data: common, batch_key: "march" };
    const checked = await ok("render_batch", {
      ...batch,
      rows: [...rows, { buyer: { name: "Third" } }],
      dry_run: true,
    });
    expect(checked.failures).toEqual([{ line: 3, message: expect.stringMatching(/BR-11.*PEPPOL-EN16931-R010/) }]);
    expect((await ok("render_batch", { ...batch, rows })).notes.join()).toContain("no XML");
    const { zip_url, documents } = await ok("render_batch", { batch_key: "march", finalize: true });
    const files = unzipSync(await download(zip_url));
    expect(Object.keys(files)).toHaveLength(4);
    for (const { filename, number } of documents) {
      const xml = Buffer.from(files[filename.replace(/pdf$/, "xml")]).toString();
      expect(textsAt(xml, "Invoice/cbc:ID")).toEqual([number]);
    }
  });

  test("the commands write the XML beside the PDF", async () => {
    const cwd = temporaryFolder();
    const env = { ...process.env, ...(await storeEnv(join(cwd, "data"))), GALLEY_FETCH: "off" };
    const run = (...args: string[]) => promisify(execFile)(process.execPath, [CLI, ...args], { cwd, env });
    try {
      writeFileSync(join(cwd, "one.json"), JSON.stringify(GERMAN));
      writeFileSync(join(cwd, "rows.json"), JSON.stringify([{ number: "A-1" }, { number: "A-2" }]));
      const { stdout } = await run(
        "render",
        "invoice",
        "--data",
        "one.json",
        "--e-invoice",
        "xrechnung",
        "--accessible",
      );
      expect(stdout).toContain("XRechnung 3.0, PDF/A-3b, PDF/UA-1");
      expect(readFileSync(join(cwd, "invoice.xml"), "utf8")).toContain("xrechnung_3.0");
      await run("batch", "invoice", "rows.json", "--data", "one.json", "--e-invoice", "peppol", "-o", "out");
      const written = readdirSync(join(cwd, "out")).filter((name) => !name.endsWith(".csv"));
      expect(written.sort()).toEqual(["Invoice A-1.pdf", "Invoice A-1.xml", "Invoice A-2.pdf", "Invoice A-2.xml"]);
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
  });
});
