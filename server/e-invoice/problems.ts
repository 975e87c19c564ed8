import { type GalleyError, invalid } from "../../shared/errors.ts";
import { type EInvoiceKind, STANDARD_NAMES } from "../../shared/standards.ts";
import { plural } from "../../shared/wording.ts";

const SHOWN = 25;

/** Gathers all that is wrong, so that one answer can put it right. */
export class Problems {
  readonly #byField = new Map<string, string>();

  /** A field keeps its first problem, which the later ones tend to follow from. */
  check(isMet: unknown, field: string, rule: string, wayOut: string): void {
    if (!isMet && !this.#byField.has(field)) this.#byField.set(field, `data.${field}: ${wayOut} (${rule}).`);
  }

  need(value: unknown, field: string, rule: string, hint?: string): void {
    this.check(value, field, rule, hint ? `Missing. ${hint}` : "Missing");
  }

  refusal(kind: EInvoiceKind): GalleyError | undefined {
    const all = [...this.#byField.values()];
    if (all.length === 0) return undefined;
    const rest = all.length > SHOWN ? [`And ${all.length - SHOWN} more.`] : [];
    const heading = `e_invoice: ${plural(all.length, "problem")} for ${STANDARD_NAMES[kind]}.`;
    return invalid([heading, ...all.slice(0, SHOWN), ...rest].join("\n"));
  }
}
