import type { BatchResult } from "../../shared/tools/batch.ts";
import { plural, quote } from "../../shared/wording.ts";

function headline(result: BatchResult): string {
  const { status, total, succeeded, failed, remaining, finalized, deleted } = result;
  const counts = Object.entries({ failed, "to go": remaining, final: finalized, deleted })
    .flatMap(([name, count]) => (count ? [`; ${count} ${name}`] : []))
    .join("");
  const share = `${succeeded} of ${plural(total, "document")}`;
  if (status === "checked") return `Dry run: ${share} would print${counts}.`;
  return `Batch ${quote(result.batch_key ?? "", 200)} (${result.batch_id}) is ${status}: ${share} made${counts}.`;
}

/** The same lines serve the model and a terminal. */
export function batchLines(result: BatchResult): string[] {
  const { failures, failed, unit, columns, documents = [], worst_layouts: layouts = [] } = result;
  const links = {
    ZIP: result.zip_url,
    "Totals list, with every document and failure": result.totals_url,
    "Merged PDF": result.merged_url,
  };
  return [
    headline(result),
    ...(columns
      ? [
          `Columns: ${Object.entries(columns)
            .map(([header, path]) => `${quote(header)} → ${quote(path)}`)
            .join(", ")}`,
        ]
      : []),
    ...failures.map(({ line, message }) => `${unit === "line" ? "Line" : "Row"} ${line}: ${message}`),
    ...(failed > failures.length ? ["These are the first failures."] : []),
    ...result.totals.map(
      ({ currency, documents: count, net, tax, gross, due }) =>
        `${currency}, ${plural(count, "document")}: net ${net}, tax ${tax}, gross ${gross}, due ${due}`,
    ),
    ...(documents.length > 0
      ? [`First documents: ${documents.map((first) => `${first.document_id} ${quote(first.filename)}`).join(", ")}`]
      : []),
    ...layouts.map(
      ({ document_id: id, filename, findings, worst }) =>
        `Layout of ${id} ${quote(filename)}, ${plural(findings, "finding")}: ${worst}`,
    ),
    ...(documents.length > 0 && layouts.length === 0 ? ["No layout findings."] : []),
    ...Object.entries(links).flatMap(([name, url]) => (url ? [`${name}: ${url}`] : [])),
    ...(result.expires_at ? [`The links expire at ${result.expires_at}; the batch_key gives new ones.`] : []),
    ...result.notes,
  ];
}
