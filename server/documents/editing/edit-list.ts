// A revision's edits: how they are kept, and how they are put on other pages.
import { invalid } from "../../../shared/errors.ts";
import type { Finding } from "../../../shared/findings.ts";
import { plural } from "../../../shared/wording.ts";
import type { Edit, EditRequest, EditResult, FileOperation } from "../../edit/edit.ts";
import { asRuns } from "../print-recipe.ts";
import type { EditRecord, Revision } from "../revision.ts";
import type { Caller, Services } from "../services.ts";
import type { Workbench } from "../workbench.ts";

const EDITS_NAMED = 10;
const LOSSES_NAMED = 5;

/** The parts of a revision that its edits decide. */
export type EditedPages = Pick<
  Revision,
  "pdf" | "sizeBytes" | "pageCount" | "pageSizes" | "traits" | "findings" | "edits"
>;

export async function editsOf(bench: Workbench, revision: Revision | undefined): Promise<Edit[]> {
  return revision?.edits ? bench.readJson<Edit[]>(revision.edits.list) : [];
}

export function baseOf({ edits, pdf, findings, traits }: Revision): EditRecord["base"] {
  return edits?.base ?? { blob: pdf, findings, needsPassword: traits?.needsPassword };
}

export function movesPages({ type }: Pick<FileOperation, "type">): boolean {
  return type.endsWith("_pages");
}

/** Nothing is stored of what a password protects, nor of any edit to a file that came with one. */
export function isKept({ isWithheld }: Edit, { needsPassword }: EditRecord["base"]): boolean {
  return !isWithheld && !needsPassword;
}

export function fileOf({ operation }: Edit): string | undefined {
  return "file" in operation ? operation.file : undefined;
}

function asStored(edit: Edit, base: EditRecord["base"]): Edit {
  const { operation } = edit;
  if (!isKept(edit, base)) return { ...edit, anchor: undefined, operation: { type: operation.type } as FileOperation };
  return "password" in operation ? { ...edit, operation: { ...operation, password: "" } } : edit;
}

function lossNotes(edits: Edit[], lost: EditRecord["lost"]): string[] {
  const notes = lost.slice(0, LOSSES_NAMED).map(({ id, reason }) => {
    const edit = edits.find((candidate) => candidate.id === id);
    return `The ${edit?.author}'s edit in revision ${edit?.revision} (${edit?.description}) is not on these pages: ${reason}`;
  });
  const more = lost.length - notes.length;
  return more > 0 ? [...notes, `${plural(more, "more edit")} could not be placed either.`] : notes;
}

export function recordEdits(
  bench: Workbench,
  base: EditRecord["base"],
  edits: Edit[],
  lost: EditRecord["lost"],
): EditRecord {
  const lostIds = new Set(lost.map(({ id }) => id));
  const phrases = edits.flatMap(({ id, author, description }) =>
    lostIds.has(id) ? [] : `the ${author} ${description}`,
  );
  const earlier = phrases.length - EDITS_NAMED;
  return {
    base,
    list: bench.add(JSON.stringify(edits.map((edit) => asStored(edit, base)))),
    latest: earlier > 1 ? [plural(earlier, "earlier edit"), ...phrases.slice(earlier)] : phrases,
    lost,
    lossNotes: lossNotes(edits, lost),
  };
}

/** A finding follows its page, and goes with it. */
function onEditedPages(findings: Finding[], origins: EditResult["origins"]): Finding[] {
  const pageNow = new Map(origins.map((origin, index) => [origin, index + 1]));
  return findings.flatMap((finding) => {
    const page = pageNow.get(finding.page);
    return page ? { ...finding, page, pages: finding.pages?.flatMap((other) => pageNow.get(other) ?? []) } : [];
  });
}

export async function pagesAfter(
  { workers }: Services,
  bench: Workbench,
  { pdf, password, origins }: EditResult,
  findings: Finding[],
): Promise<Omit<EditedPages, "edits">> {
  const { pageSizes, traits } = await workers.run("examinePdf", { pdf, password });
  return {
    pdf: bench.add(pdf),
    sizeBytes: pdf.length,
    pageCount: pageSizes.length,
    pageSizes: asRuns(pageSizes),
    traits,
    findings: onEditedPages(findings, origins),
  };
}

export async function runEdits(services: Services, caller: Caller, request: EditRequest): Promise<EditResult> {
  return (await import("../../edit/apply.ts")).applyToPdf(services, request, caller.signal);
}

function isLock({ operation }: Edit): boolean {
  return operation.type === "encrypt" || operation.type === "decrypt";
}

/** The edit whose password these edits end with. */
export function encryptionIn(edits: Edit[]): Edit | undefined {
  const last = edits.findLast(isLock);
  return last?.operation.type === "encrypt" ? last : undefined;
}

/** Only the last word on encryption counts, and it needs the password again. */
function withEncryption(edits: Edit[], password: string | undefined): Edit[] {
  const last = encryptionIn(edits);
  const others = edits.filter((edit) => !isLock(edit));
  if (!last) return others;
  if (password) return [...others, { ...last, operation: { type: "encrypt", password } }];
  throw invalid(
    `The PDF was encrypted in revision ${last.revision}, and Galley keeps no password, so its pages cannot be made again. ` +
      "Nothing was changed. Undo the encryption or decrypt it with edit_pdf, make the change, then encrypt it again.",
  );
}

export interface Replay {
  base: EditRecord["base"];
  edits: Edit[];
  password?: string | undefined;
  breaksSignature?: boolean | undefined;
}

/** Puts edits that were made before on the base's pages. Those that no longer fit stay in the list, and are reported. */
export async function replay(
  services: Services,
  caller: Caller,
  bench: Workbench,
  { base, edits, password, breaksSignature = false }: Replay,
): Promise<EditedPages> {
  const files: EditRequest["files"] = {};
  for (const name of new Set(edits.flatMap((edit) => fileOf(edit) ?? []))) files[name] = await bench.read(name);
  const result = await runEdits(services, caller, {
    pdf: await bench.read(base.blob),
    password: undefined,
    edits: withEncryption(edits, password),
    files,
    isReplay: true,
    needsAnchors: false,
    breaksSignature,
  });
  bench.notes.push(...result.notes);
  return {
    ...(await pagesAfter(services, bench, result, base.findings)),
    edits: recordEdits(bench, base, edits, result.lost),
  };
}

/** What a new print becomes with the edits of the revision before it. Undefined if there are none. */
export async function carryEdits(
  services: Services,
  caller: Caller,
  bench: Workbench,
  previous: Revision | undefined,
  printed: { pdf: Uint8Array; findings: Finding[] },
): Promise<EditedPages | undefined> {
  const edits = await editsOf(bench, previous);
  if (edits.length === 0) return undefined;
  return replay(services, caller, bench, { base: { blob: bench.add(printed.pdf), findings: printed.findings }, edits });
}

/** A final document cannot be put right afterwards, so it must have every edit that was reviewed. */
export function assertNoNewLoss(reviewed: Revision | undefined, final: EditedPages | undefined): void {
  const known = new Set(reviewed?.edits?.lost.map(({ id }) => id));
  if (!final?.edits?.lost.some(({ id }) => !known.has(id))) return;
  const losses = final.edits.lossNotes.join(" ");
  throw invalid(`Nothing was finalized, because the final pages would lose an edit. ${losses} Undo that edit first.`);
}
