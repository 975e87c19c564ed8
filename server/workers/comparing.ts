// The threads' task that compares two PDFs.
import type { Comparison } from "../../shared/tools/history.ts";
import type { CompareRequest } from "../compare/compare-pdfs.ts";

export async function comparePdfs(request: CompareRequest): Promise<Comparison> {
  return (await import("../compare/compare-pdfs.ts")).comparePdfs(request);
}
