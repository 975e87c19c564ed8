// A template's source can be edited, so the printed page is read as a receiver would read it.
import { withDocument } from "../pdf/pdfium.ts";
import { checkPages } from "../received/pages.ts";

/** How the pages contradict the XML, if they do. */
export function contradictionIn({
  pdf,
  due,
  iban,
}: {
  pdf: Uint8Array;
  due: string;
  iban: string | undefined;
}): string | undefined {
  const stated = {
    totals: { due },
    payment: { accounts: [{ iban }] },
    taxes: [],
    adjustments: [],
    notes: [],
    lines: [],
  };
  const { due_on_page: place, problems } = withDocument(pdf, (document) =>
    checkPages(document, { kind: "invoice", ...stated }),
  );
  if (!place && Number(due) !== 0) return `the amount due, ${due}, is not on the page`;
  return problems.some(({ kind }) => kind === "iban") ? `the page shows another account than ${iban}` : undefined;
}
