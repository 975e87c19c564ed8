// Makes a document of a PDF that Galley did not render.
import { GalleyError, invalid } from "../../shared/errors.ts";
import type { AppliedFormat } from "../../shared/format.ts";
import { fromMm, pointsToMm } from "../../shared/lengths.ts";
import { mapSides, PAPER_SIZES, presetOf, type Size } from "../../shared/paper.ts";
import { quote } from "../../shared/wording.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import { blobNameInTurns } from "../../storage/file-blobs.ts";
import { pdfFilename } from "../documents/filename.ts";
import type { Found } from "../documents/lookup.ts";
import { asRuns } from "../documents/print-recipe.ts";
import type { Author, Revision } from "../documents/revision.ts";
import type { Caller, Services } from "../documents/services.ts";
import { Turns } from "../documents/turns.ts";
import { newDocumentKey } from "../documents/write.ts";
import type { NamedBytes } from "../fetch/file-source.ts";
import type { Examined } from "../pdf/examine.ts";
import type { PdfAccess } from "../pdf/source.ts";
import { assertPdf, isCutShort } from "./recognise.ts";

/** How many documents of the same name are looked at for the same bytes. */
const NAMESAKES = 50;
const CUT_SHORT = "is cut short, as by a download that did not finish";

const turns = new Turns();

export interface Opened extends Found {
  /** About this opening, not about the revision. */
  notes: string[];
}

interface Arrival extends NamedBytes {
  author: Author;
  password?: string | undefined;
}

export function formatOfPage(points: Size | undefined): AppliedFormat {
  const size = points ? { width: pointsToMm(points.width), height: pointsToMm(points.height) } : PAPER_SIZES.a4;
  const [width, height] = [fromMm(size.width), fromMm(size.height)];
  return { preset: presetOf(size), width, height, margins: mapSides(() => "0mm"), scale: 1 };
}

async function examine({ workers }: Services, access: PdfAccess, { name, bytes }: NamedBytes): Promise<Examined> {
  try {
    return await workers.run("examinePdf", access);
  } catch (error) {
    if (!(error instanceof GalleyError)) throw error;
    if (error.code === "password" && !access.password) return { pageSizes: [], traits: { needsPassword: true } };
    if (error.code !== "invalid_input" || !isCutShort(bytes)) throw error;
    throw invalid(`${quote(name)} is damaged: it ${CUT_SHORT}. Get a new copy of it.`);
  }
}

/** The bytes are stored first, so that a thread reads only the parts that it needs. */
async function storeNew(services: Services, key: DocumentKey, file: Arrival, blob: string): Promise<Revision> {
  const { store } = services;
  const startedAt = performance.now();
  await store.blobs.write(key, new Map([[blob, file.bytes]]));
  const pdf = { path: await store.blobs.localPath(key, blob) };
  const { pageSizes, traits } = await examine(services, { pdf, password: file.password }, file);
  const revision: Revision = {
    number: 1,
    createdAt: new Date().toISOString(),
    author: file.author,
    changes: {},
    adjusted: {},
    traits,
    filename: pdfFilename(file.name),
    pdf: blob,
    sizeBytes: file.bytes.length,
    pageCount: pageSizes.length,
    pageSizes: asRuns(pageSizes),
    format: formatOfPage(pageSizes[0]),
    findings: [],
    notes: isCutShort(file.bytes) ? [`The file is damaged: it ${CUT_SHORT}. Parts of it may be missing.`] : [],
    durationMs: Math.round(performance.now() - startedAt),
  };
  await store.documents.append(key, revision);
  return revision;
}

async function openedBefore({ store }: Services, { workspace }: Caller, filename: string): Promise<Found[]> {
  const found: Found[] = [];
  for (const { id } of await store.documents.list(workspace, { filename, limit: NAMESAKES })) {
    const key = { workspace, id };
    const [revision] = await store.documents.revisions(key, { limit: 1 });
    if (revision && !revision.recipe && !revision.finalizedAt) found.push({ key, revision });
  }
  return found;
}

/** What opens is always the file as it is. A document that has this name and these very bytes is used again. */
export async function importPdf(services: Services, caller: Caller, file: Arrival): Promise<Opened> {
  await assertPdf(file);
  const blob = await blobNameInTurns(file.bytes);
  return turns.take(`${caller.workspace}/${blob}`, async () => {
    const earlier = await openedBefore(services, caller, pdfFilename(file.name));
    const same = earlier.find(({ revision }) => revision.pdf === blob);
    const edited = earlier.find(({ revision }) => revision.pdf !== blob && revision.edits?.base.blob === blob);
    const notes = edited ? [`This is the file as it is. Earlier edits of it are in ${edited.key.id}.`] : [];
    if (same) return { ...same, notes: ["This file was opened before, so it is the same document.", ...notes] };
    const key = newDocumentKey(caller);
    try {
      return { key, revision: await storeNew(services, key, file, blob), notes };
    } catch (error) {
      await services.store.blobs.removeAll(key);
      throw error;
    }
  });
}
