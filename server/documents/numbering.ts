import type { Data } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import type { NumberClaim } from "../../storage/numbers.ts";
import type { Clock } from "../templates/template.ts";
import type { StoredTemplate } from "./compose.ts";
import type { Caller, Services } from "./services.ts";
import { readSettings } from "./settings.ts";

export const AUTO = "auto";

const DEFAULT_PATTERNS: Readonly<Record<string, string>> = {
  invoice: "INV-{year}-{0000}",
  "credit-note": "CN-{year}-{0000}",
  quote: "Q-{year}-{0000}",
  receipt: "R-{year}-{0000}",
};
const OTHER_PATTERN = "DOC-{year}-{0000}";

/** The document's number, or "auto" while it waits for one. A built-in that has none prints as a draft, so it waits too. */
export function numberOf(data: Data, template: StoredTemplate | undefined): string | undefined {
  const { number } = data;
  const written = typeof number === "number" || typeof number === "string" ? `${number}`.trim() : "";
  if (written !== "") return written.toLowerCase() === AUTO ? AUTO : written;
  return template?.kind && template.schema.properties?.number ? AUTO : undefined;
}

/** A quote may share its number with an invoice. Invoices, credit notes and documents of no known kind may not. */
function scopeOf(kind: string | undefined): string {
  return kind === undefined || kind === "invoice" || kind === "credit-note" ? "billing" : kind;
}

/** The pattern with its year filled in. Each such text counts from 1. */
export async function seriesOf(
  services: Services,
  caller: Caller,
  kind: string,
  clock: Clock,
  issueDate?: unknown,
): Promise<string> {
  const { number_patterns: patterns } = await readSettings(services, caller);
  const thisYear = new Date(clock.time).toLocaleString("en", { year: "numeric", timeZone: clock.timeZone });
  const year = /^\d{4}(?=-)/.exec(typeof issueDate === "string" ? issueDate : "")?.[0] ?? thisYear;
  return (patterns?.[kind] ?? DEFAULT_PATTERNS[kind] ?? OTHER_PATTERN).replaceAll("{year}", year);
}

/** The number that finalizing would take now. Nothing is used up until the revision is stored with it. */
export async function planNumber(
  services: Services,
  caller: Caller,
  { data, template, clock }: { data: Data; template: StoredTemplate | undefined; clock: Clock },
): Promise<NumberClaim | undefined> {
  const { numbers } = services.store;
  const scope = scopeOf(template?.kind);
  const written = numberOf(data, template);
  if (written === undefined) return undefined;
  if (written !== AUTO) {
    const holder = await numbers.holderOf(caller.workspace, scope, written);
    if (!holder) return { scope, number: written };
    throw new GalleyError(
      "conflict",
      `data.number: ${quote(written)} is already final, in ${holder}. Give another, or "auto".`,
    );
  }
  const series = await seriesOf(services, caller, template?.kind ?? "other", clock, data.issue_date);
  for (let count = await numbers.nextCount(caller.workspace, series); ; count++) {
    const number = series.replace(/\{(0+)\}/, (_, zeros: string) => `${count}`.padStart(zeros.length, "0"));
    // Someone may have given this number by hand.
    if (!(await numbers.holderOf(caller.workspace, scope, number)))
      return { scope, number, counter: { series, count } };
  }
}
