import { expect, test } from "vitest";
import { COMMON, invoiceRows, totalsRows } from "../batch/samples.ts";
import { download, textOf } from "../support/galley.ts";
import { invoiceCall } from "../support/invoices.ts";
import { pdfText } from "../support/pdf.ts";
import { startReplicas } from "../support/replicas.ts";
import { closedAfterTest, times } from "./support.ts";

test("two replicas under load lose nothing when one is killed", async () => {
  const galley = await closedAfterTest(startReplicas());
  const doomed = galley.replicas[1];
  const answers = [];
  let lost = 0;

  /** A call that dies with the replica has no answer, and is made again. A refusal fails the test. */
  async function answered(name: string, input) {
    for (;;) {
      const result = await galley.call(name, input).catch((error) => {
        if (!doomed.child.killed || ++lost > 20) throw error;
      });
      if (result?.isError) throw new Error(textOf(result));
      if (result) return result.structuredContent;
    }
  }
  async function written(name: string, input, text: string) {
    const summary = await answered(name, input);
    if (answers.push({ ...summary, text }) === 16) doomed.child.kill("SIGKILL");
    return summary;
  }
  async function bill(clerk: number) {
    for (let round = 0; round < 3; round++) {
      const name = `Customer ${clerk}-${round}`;
      const { document_id } = await written("render_pdf", invoiceCall({ buyer: { name } }), name);
      const { revision } = await written("render_pdf", { document_id, format: { preset: "letter" } }, name);
      await written("finalize_document", { document_id, base_revision: revision }, name);
    }
  }
  async function batch(batch_key: string) {
    const input = { template_id: "invoice", data: COMMON, batch_key, rows: invoiceRows(10), finalize: true };
    for (;;) {
      const result = await answered("render_batch", input);
      if (result.status === "done") return totalsRows(result.totals_url);
    }
  }
  // Consecutive requests go to different replicas, so one of the batches is on the one that is killed.
  const [one, other] = await Promise.all([batch("one"), batch("other"), ...times(4, bill)]);

  expect(lost).toBeGreaterThan(0);
  expect(Math.min(...galley.proxy.answered.values())).toBeGreaterThan(4);
  for (const { url, text, document_id, revision, size_bytes } of answers) {
    expect(await galley.ok("get_document", { document_id, revision })).toMatchObject({ size_bytes });
    expect(pdfText(await download(url))).toContain(text);
  }
  const { documents } = await galley.ok("list_documents", { status: "final", limit: 100 });
  const numbers = times(32, (index) => `INV-2027-${`${index + 1}`.padStart(4, "0")}`);
  expect(documents.map(({ number }) => number).sort()).toEqual(numbers);
  const announced = [...one, ...other, ...answers].map(({ number }) => number);
  expect(announced.filter((number) => numbers.includes(number)).sort()).toEqual(numbers);
  for (const { document_id, number } of documents) {
    expect(pdfText(await download((await galley.ok("get_document", { document_id })).url))).toContain(number);
  }
}, 180_000);
