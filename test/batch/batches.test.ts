import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { renderBatch } from "../../server/batch/render-batch.ts";
import { CLI, download, startGalley, temporaryFolder, textOf } from "../support/galley.ts";
import { CALLER, startServices } from "../support/in-process.ts";
import { pdfText, readPdf } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";
import { COMMON, invoiceRows, ORDERS, totalsRows, zipEntries } from "./samples.ts";

const root = temporaryFolder();
writeFileSync(join(root, "orders.csv"), ORDERS);
afterAll(() => rmSync(root, { recursive: true }));

const batchOf = (batch_key: string, rows, more = {}) => ({
  template_id: "invoice",
  data: COMMON,
  batch_key,
  rows,
  ...more,
});
const withRow = (rows, index: number, change) => rows.with(index, { ...rows[index], ...change });
const documentCount = async (galley) => (await galley.ok("list_documents", { limit: 100 })).documents.length;

/** Runs a batch, and calls back once, as soon as two documents are done. */
function runUntilUnderWay(galley, input, then: () => void, signal?: AbortSignal) {
  let isCalled = false;
  const onprogress = ({ progress }) => {
    if (progress < 2 || isCalled) return;
    isCalled = true;
    then();
  };
  return galley.client.callTool({ name: "render_batch", arguments: input }, { onprogress, signal });
}

describe("over stdio", () => {
  const galley = sharedGalley({ args: ["--root", root] });
  const orders = { template_id: "invoice", file: "orders.csv", group_by: "Customer", data: COMMON };
  const totals = [{ currency: "EUR", documents: 3, net: "1493.75", tax: "277.22", gross: "1770.97", due: "1770.97" }];

  test("a dry run names bad rows by their line, and stores nothing", async () => {
    writeFileSync(join(root, "bad.csv"), ORDERS.replace("27,50 €;7%", "27,50 €;700%").replace("33,75 €", "$33,75"));
    const result = await galley.ok("render_batch", { ...orders, file: "bad.csv", batch_key: "dry", dry_run: true });
    expect(result).toMatchObject({ status: "checked", total: 3, succeeded: 1, failed: 2 });
    expect(result.failures).toEqual([
      { line: 5, message: expect.stringMatching(/unit_price.*not in the document's currency, EUR/) },
      { line: 7, message: expect.stringContaining("lines.1.tax_rate") },
    ]);
    expect(await documentCount(galley)).toBe(0);
    expect(await galley.refused("render_batch", { batch_key: "dry" })).toContain("there is no batch");
  });

  test("a CSV becomes a ZIP, a totals list and one PDF", async () => {
    const call = await galley.call("render_batch", { ...orders, filename: "../{Postcode} {buyer.name}", merged: true });
    const result = call.structuredContent;
    expect(result).toMatchObject({ status: "done", succeeded: 3, totals, worst_layouts: [] });
    for (const part of [result.zip_url, result.totals_url, result.merged_url, "1770.97"])
      expect(textOf(call)).toContain(part);
    const zip = await zipEntries(result.zip_url);
    expect(Object.keys(zip)).toEqual([
      "01067 Example Buyer Ltd.pdf",
      "04109 Müller & Söhne.pdf",
      "80331 Third Firm.pdf",
    ]);
    expect(pdfText(Buffer.from(zip["01067 Example Buyer Ltd.pdf"]))).toMatch(/01067.*Books.*1,471\.98/s);
    expect((await totalsRows(result.totals_url)).map(({ line, gross }) => [line, gross])).toEqual([
      ["4", "1471.98"],
      ["5", "120.49"],
      ["8", "178.50"],
    ]);
    expect(readPdf(await download(result.merged_url)).map(({ text }) => text.includes("Third Firm"))).toEqual([
      false,
      false,
      true,
    ]);
  });

  test("corrected rows redo only what failed, and a changed row is named", async () => {
    const rows = invoiceRows(4);
    const bad = withRow(withRow(rows, 1, { quantity: "two" }), 3, { unit_price: "-1" });
    const first = await galley.ok("render_batch", batchOf("fix", bad));
    expect(first).toMatchObject({ succeeded: 2, failed: 2, failures: [{ line: 2 }, { line: 4 }] });
    const before = await documentCount(galley);
    const second = await galley.ok(
      "render_batch",
      batchOf("fix", withRow(withRow(bad, 1, rows[1]), 0, { quantity: 9 })),
    );
    expect(second).toMatchObject({ total: 4, succeeded: 3, failed: 1 });
    expect(second.notes.join(" ")).toContain("the data differs now: row 1");
    expect(await galley.ok("render_batch", batchOf("fix", [rows[3]]))).toMatchObject({ total: 4, succeeded: 4 });
    const inserted = await galley.ok("render_batch", batchOf("fix", [invoiceRows(5)[4], ...rows.toReversed()]));
    expect(inserted).toMatchObject({ total: 5, succeeded: 5, totals: [{ net: "150.00" }] });
    expect(await documentCount(galley)).toBe(before + 3);
    expect(await galley.refused("render_batch", batchOf("fix", invoiceRows(7).slice(5)))).toContain("unclear");
  });

  test("drafts are finalized later in the rows' order, but not past a column that fills nothing", async () => {
    const rows = invoiceRows(3);
    const rebate = batchOf("later", withRow(rows, 0, { Rebate: "5" }), { finalize: true });
    expect(await galley.refused("render_batch", rebate)).toContain('No field takes "Rebate"');
    const drafts = await galley.ok("render_batch", batchOf("later", rows, { filename: "{number}" }));
    expect(Object.keys(await zipEntries(drafts.zip_url))).toEqual(["draft.pdf", "draft (2).pdf", "draft (3).pdf"]);
    const final = await galley.ok("render_batch", { batch_key: "later", finalize: true });
    expect(final).toMatchObject({ status: "done", finalized: 3, failed: 0 });
    expect(Object.keys(await zipEntries(final.zip_url))).toEqual([1, 2, 3].map((count) => `INV-2027-000${count}.pdf`));
  });

  test("a deleted document leaves the ZIP and is not made again", async () => {
    const input = batchOf("delete", invoiceRows(2));
    const { zip_url, documents, batch_id } = await galley.ok("render_batch", input);
    await galley.ok("delete_document", { document_id: documents[0].document_id });
    expect(existsSync(new URL(zip_url))).toBe(false);
    const again = await galley.ok("render_batch", input);
    expect(again).toMatchObject({ succeeded: 1, deleted: 1 });
    expect(Object.keys(await zipEntries(again.zip_url))).toEqual([expect.stringMatching(/^Invoice.* Buyer 2\.pdf$/)]);
    await galley.ok("delete_document", { document_id: batch_id });
    expect(existsSync(new URL(again.zip_url))).toBe(false);
  });

  test("a batch keeps its template as it was, and types cells by that template's schema", async () => {
    const html = "<p>First edition for {{name}}{{#if vip}}, a VIP{{/if}}</p>";
    const created = await galley.ok("create_template", { name: "Badge", html, sample_data: { name: "A", vip: true } });
    const input = {
      template_id: created.id,
      batch_key: "badges",
      filename: "{name}",
      rows: [
        { name: "A", vip: "0" },
        { name: "B", vip: "?" },
      ],
    };
    expect(await galley.ok("render_batch", input)).toMatchObject({ succeeded: 1, failed: 1 });
    await galley.ok("update_template", { template_id: created.id, html: "<p>Second edition</p>" });
    const { zip_url } = await galley.ok("render_batch", { ...input, rows: withRow(input.rows, 1, { vip: "1" }) });
    const texts = Object.values(await zipEntries(zip_url)).map((pdf) => pdfText(Buffer.from(pdf)));
    expect(texts).toEqual(["First edition for A", "First edition for B, a VIP"]);
  });

  test("the three worst layouts are named", async () => {
    const rows = invoiceRows(5).map((row, index) => (index === 0 ? row : { ...row, logo: "missing.png" }));
    const { worst_layouts: worst, documents } = await galley.ok("render_batch", batchOf("layouts", rows));
    expect(worst.map(({ document_id }) => document_id)).toEqual(
      documents.slice(1, 4).map(({ document_id }) => document_id),
    );
    expect(worst[0].worst).toContain("missing_asset");
  });
});

describe("over HTTP", () => {
  const galley = sharedGalley({ transport: "http" });

  test("each link opens one thing, made from the documents as they are", async () => {
    const rows = withRow(invoiceRows(2), 0, { "buyer.name": "=HYPERLINK(1)", number: "0042" });
    const result = await galley.ok(
      "render_batch",
      batchOf("links", withRow(rows, 1, { number: "0043" }), { merged: true }),
    );
    expect((await totalsRows(result.totals_url))[0]).toMatchObject({
      customer: "'=HYPERLINK(1)",
      number: "'0042",
      gross: "12.00",
    });
    expect((await fetch(result.totals_url.replace("/totals/", "/zip/"))).status).toBe(403);
    await galley.ok("delete_document", { document_id: result.documents[0].document_id });
    expect(Object.keys(await zipEntries(result.zip_url))).toHaveLength(1);
    expect(readPdf(await download(result.merged_url))).toHaveLength(1);
  });

  test("cancel stops a running batch, and its key resumes it", async () => {
    let cancelling: Promise<{ status: string; remaining: number }>;
    const running = await runUntilUnderWay(galley, batchOf("stop", invoiceRows(120)), () => {
      cancelling = galley.ok("render_batch", { batch_key: "stop", cancel: true });
    });
    const cancelled = await cancelling;
    expect(running.structuredContent).toMatchObject({ status: "cancelled", remaining: cancelled.remaining });
    expect(cancelled.remaining).toBeGreaterThan(0);
    const resumed = await galley.ok("render_batch", { batch_key: "stop" });
    expect(resumed).toMatchObject({ status: "done", succeeded: 120, totals: [{ net: "72600.00" }] });
    expect(JSON.stringify(resumed).length).toBeLessThan(2500);
  });
});

test("after a cancelled call and a kill, two processes at once number each row once and in order", async () => {
  const dataDir = temporaryFolder();
  const input = batchOf("kill", withRow(invoiceRows(25), 4, { unit_price: "?" }), { finalize: true });
  const [doomed, ...others] = await Promise.all([1, 2, 3].map(() => startGalley({ dataDir })));
  try {
    const stop = new AbortController();
    await expect(runUntilUnderWay(doomed, input, () => stop.abort(), stop.signal)).rejects.toThrow();
    await expect(runUntilUnderWay(doomed, input, () => process.kill(doomed.pid, "SIGKILL"))).rejects.toThrow();
    const results = await Promise.all(others.map((galley) => galley.ok("render_batch", input)));
    for (const result of results) expect(result).toMatchObject({ status: "done", finalized: 24, failed: 1 });
    const numbers = (await totalsRows(results[0].totals_url)).flatMap(({ number }) => number || []);
    expect(numbers).toEqual(Array.from({ length: 24 }, (_, index) => `INV-2027-${`${index + 1}`.padStart(4, "0")}`));
    expect(await documentCount(others[0])).toBe(24);
  } finally {
    await Promise.all([doomed, ...others].map((galley) => galley.close()));
    rmSync(dataDir, { recursive: true });
  }
}, 90_000);

test("a call that runs out of time says how to go on", async () => {
  const { services, close } = await startServices(async () => ({ failure: "nothing loads" }));
  try {
    const late = await renderBatch(services, CALLER, batchOf("late", invoiceRows(2)), { deadline: Date.now() });
    expect(late).toMatchObject({
      status: "running",
      remaining: 2,
      notes: [expect.stringContaining("batch_key alone")],
    });
    expect(await renderBatch(services, CALLER, { batch_key: "late" })).toMatchObject({ status: "done", succeeded: 2 });
    await expect(renderBatch(services, { ...CALLER, workspace: "other" }, { batch_key: "late" })).rejects.toThrow(
      "no batch",
    );
  } finally {
    await close();
  }
});

test("galley batch fails if a row does, and a second run adds only the corrected document", () => {
  writeFileSync(join(root, "common.json"), JSON.stringify(COMMON));
  const args = "batch invoice cli.csv --group-by Customer --data common.json --filename Bill --key march -o out";
  const env = { ...process.env, GALLEY_DATA_DIR: join(root, "store"), GALLEY_FETCH: "off" };
  const run = (csv: string) => {
    writeFileSync(join(root, "cli.csv"), csv);
    return spawnSync(process.execPath, [CLI, ...args.split(" ")], { cwd: root, env, encoding: "utf8" });
  };
  const first = run(ORDERS.replace("Hosting;3", "Hosting;three"));
  expect(first.stdout).toContain('Line 5: lines.quantity (column "Qty"): "three" is not a number.');
  expect(first.status).toBe(1);
  expect(readdirSync(join(root, "out"))).toEqual(["Bill (2).pdf", "Bill.pdf", "march-totals.csv"]);
  expect(run(ORDERS).status).toBe(0);
  expect(readdirSync(join(root, "out")).filter((name) => name.endsWith(".pdf"))).toHaveLength(3);
});
