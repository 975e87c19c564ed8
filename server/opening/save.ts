import { chmodSync, renameSync, statSync, writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import type { saveInput, saveOutput } from "../../shared/tools/opening.ts";
import { quote } from "../../shared/wording.ts";
import { flushFolder, writeWhole } from "../../storage/whole-file.ts";
import { storedPdf } from "../documents/bytes.ts";
import { linkTerms } from "../documents/links.ts";
import { findRevision } from "../documents/lookup.ts";
import type { Caller, Services } from "../documents/services.ts";
import { findTarget } from "../fetch/local-target.ts";

/** Claims the name first, which fails if it is taken. A hard link would do both at once, but not on every disk. */
function publishNew(partial: string, path: string): void {
  writeFileSync(path, "", { flag: "wx" });
  renameSync(partial, path);
}

/** A file that only its owner could read stays so. */
function publishOver(partial: string, path: string): void {
  const replaced = statSync(path, { throwIfNoEntry: false });
  if (replaced) chmodSync(partial, replaced.mode);
  renameSync(partial, path);
}

function writingError(path: string, { code, syscall }: NodeJS.ErrnoException): GalleyError {
  const name = quote(path, 200);
  return code === "EEXIST" && syscall === "open"
    ? new GalleyError("conflict", `path: ${name} exists. Give another name, or overwrite: true to replace it.`)
    : new GalleyError("forbidden", `path: ${name} cannot be written (${code}). Check the folder, or name another.`);
}

export async function savePdf(
  services: Services,
  caller: Caller,
  input: z.infer<typeof saveInput>,
): Promise<z.infer<typeof saveOutput>> {
  const found = await findRevision(services, caller, input);
  const { roots } = services.files;
  if (roots.length === 0) {
    const url = await services.links.pdfUrl(found, linkTerms(caller));
    const cause = "This server writes no files (only galley stdio --root DIR does)";
    throw new GalleyError("forbidden", `${cause}. Give the person this link to the PDF instead: ${url}`);
  }
  const { filename, number, sizeBytes } = found.revision;
  const path = await findTarget(roots, input.path ?? ".", filename);
  const pdf = await storedPdf(services, found);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeWhole(path, pdf, { durable: true, publish: input.overwrite ? publishOver : publishNew });
    await flushFolder(dirname(path));
  } catch (error) {
    throw writingError(path, error as NodeJS.ErrnoException);
  }
  return { path, revision: number, size_bytes: sizeBytes };
}
