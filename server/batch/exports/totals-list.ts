import { stringify } from "csv-stringify/sync";
import type { Failure } from "../../../shared/tools/batch.ts";
import type { Services } from "../../documents/services.ts";
import type { Batch } from "../batch.ts";
import { AMOUNTS } from "../tally.ts";
import { namedItems } from "./entries.ts";

const TEXTS = ["status", "document_id", "filename", "number", "date", "customer", "currency"];

/** An apostrophe keeps a spreadsheet from running text as a formula, or rounding it or dropping zeros as a number. */
export function asText(text = ""): string {
  const isAtRisk = /^\s*[=+\-@＝＋－＠]|^[\t\r]|^0\d+$|^\d{12,}$|^\d+e\d+$/i.test(text);
  // Where the list separator is a semicolon, a spreadsheet starts a new cell there, quotes or not.
  return `${isAtRisk ? "'" : ""}${text.replace(/([;\t\r\n][ "]*)(?=[=+\-@])/g, "$1'")}`;
}

/** One row for each document, made or not. Amounts are plain decimals. */
export async function* totalsList(services: Services, batch: Batch): AsyncGenerator<Buffer> {
  const row = (cells: unknown[], bom = false): Buffer =>
    Buffer.from(stringify([cells], { bom, record_delimiter: "\r\n", quoted_match: /[;\r\n]/ }));
  yield row([batch.unit, ...TEXTS, ...AMOUNTS, "pages", "findings", "error"], true);
  for await (const { line, state, document_id: id, revision, name, error } of namedItems(services, batch)) {
    const status = revision ? (revision.finalizedAt ? "final" : "draft") : state;
    const { totals, facts, documentNumber, pageCount, findings } = revision ?? {};
    const texts = [status, revision && id, name, documentNumber, facts?.date, facts?.customer, totals?.currency];
    const problems = (JSON.parse(error ?? "[]") as Failure[]).map(
      (problem) => `${batch.unit} ${problem.line}: ${problem.message}`,
    );
    const amounts = AMOUNTS.map((amount) => totals?.[amount]);
    yield row([
      line,
      ...texts.map((text) => asText(text)),
      ...amounts,
      pageCount,
      findings?.length,
      asText(problems.join(" ")),
    ]);
  }
}
