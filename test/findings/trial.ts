import { alarms } from "../support/documents.ts";
import { download, type Galley } from "../support/galley.ts";
import { readPdf } from "../support/pdf.ts";
import { cleanDocument, randomFrom } from "./clean-documents.ts";
import { FAULTS } from "./faults.ts";

const NAMES = Object.keys(FAULTS);

/** Renders a seed's document clean, then with a fault, which must be reported as its kind and on its page. */
export async function runTrial(galley: Galley, seed: number) {
  const random = randomFrom(seed);
  const { build, blockCount } = cleanDocument(random);
  const falseAlarms = alarms(await galley.ok("render_pdf", build()));

  const name = NAMES[seed % NAMES.length];
  const { kinds, make, hasNoPage } = FAULTS[name];
  const input = build(make(random), random.between(0, blockCount));
  const summary = await galley.ok("render_pdf", input);
  const page = readPdf(await download(summary.url)).findIndex(({ text }) => text.includes("MARKER")) + 1;
  const isFound = alarms(summary).some(
    (finding) => kinds.includes(finding.kind) && (hasNoPage || (finding.pages ?? [finding.page]).includes(page)),
  );
  return { name, isFound, falseAlarms, input, findings: summary.findings };
}
