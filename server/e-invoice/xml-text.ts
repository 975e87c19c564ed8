import { isRecord } from "../../shared/is-record.ts";

/** Leaves out the characters that XML forbids, which no page shows either. */
export function withXmlText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withXmlText);
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withXmlText(item)]));
  if (typeof value !== "string") return value;
  return value
    .toWellFormed()
    .replace(/\r\n?|[\v\f\u0085]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, "");
}
