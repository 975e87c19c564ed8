import { writeFile } from "node:fs/promises";
import { basename, dirname, extname, parse, resolve } from "node:path";
import { GalleyError } from "../../shared/errors.ts";
import { findingLine } from "../../shared/findings.ts";
import { mapSides } from "../../shared/paper.ts";
import { parseInput } from "../../shared/parse-input.ts";
import { describeFormat } from "../../shared/summary.ts";
import { renderInput } from "../../shared/tools/documents.ts";
import { fileSize, plural } from "../../shared/wording.ts";
import { eInvoiceNotes, standardsOf, xmlOf } from "../documents/conformance.ts";
import { writeDocument } from "../documents/render.ts";
import { totalsLines } from "../mcp/summary-text.ts";
import { LOCAL_CALLER } from "./local-caller.ts";
import { readDataFile, readSource } from "./source-file.ts";
import { closeOnSignals, startGalley } from "./wiring.ts";

interface RenderOptions {
  output?: string;
  data?: string;
  preset?: string;
  margins?: string;
  scale?: number;
  eInvoice?: string;
  pdfa?: boolean;
  accessible?: boolean;
  strict?: boolean;
}

async function save(path: string, bytes: Uint8Array): Promise<void> {
  await writeFile(path, bytes).catch((error: NodeJS.ErrnoException) => {
    throw new GalleyError("invalid_input", `-o: ${path} cannot be written (${error.code}). Check its folder.`);
  });
}

export async function renderFile(path: string, options: RenderOptions): Promise<void> {
  const output = options.output ?? `${parse(path).name}.pdf`;
  if (resolve(output) === resolve(path)) throw new GalleyError("invalid_input", "-o: that would overwrite the source.");
  const isTemplate = extname(path) === "" && basename(path) === path;
  const input = parseInput(renderInput, {
    ...(isTemplate ? { template_id: path } : await readSource(path)),
    data: options.data === undefined ? undefined : await readDataFile(options.data),
    filename: basename(output),
    e_invoice: options.eInvoice,
    pdfa: options.pdfa,
    accessible: options.accessible,
    format: { preset: options.preset, margins: mapSides(() => options.margins), scale: options.scale },
  });

  const galley = await startGalley({ roots: [dirname(isTemplate ? (options.data ?? path) : path)] });
  closeOnSignals(galley);
  try {
    galley.services.workers.warm();
    const { key, revision, pdf } = await writeDocument(galley.services, LOCAL_CALLER, input);
    await save(output, pdf);
    const xml = xmlOf({ ...revision, filename: output });
    if (xml) await save(xml.filename, await galley.services.store.blobs.read(key, xml.blob));
    const size = `${plural(revision.pageCount, "page")}, ${fileSize(revision.sizeBytes)}`;
    console.log(`${output}: ${size}; ${describeFormat(revision.format)}`);
    const standards = standardsOf(revision);
    if (standards) console.log(`Standards: ${standards.join(", ")}${xml ? `. XML: ${xml.filename}` : ""}`);
    const notes = [...revision.notes, ...eInvoiceNotes(revision)];
    for (const line of [...totalsLines(revision.totals), ...notes, ...revision.findings.map(findingLine)])
      console.log(line);
    if (options.strict && revision.findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
  } finally {
    await galley.close();
  }
}
