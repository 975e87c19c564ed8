import { GalleyError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { COMPONENT_TYPES } from "../../../shared/tools/templates.ts";
import { quote } from "../../../shared/wording.ts";
import type { Library } from "../../../storage/library.ts";
import { blockNamesIn } from "../engine/block-tags.ts";
import type { BuiltIn } from "../template.ts";
import { assertVersionExists, type ComponentRecord, type TemplateRecord } from "./records.ts";

/** Loaded on first use, since their arithmetic and labels would slow the start. */
export async function builtIns(): Promise<BuiltIn[]> {
  return (await import("../built-in/index.ts")).BUILT_INS;
}

export async function builtInOf(id: string | undefined): Promise<BuiltIn | undefined> {
  return id === undefined ? undefined : (await builtIns()).find((builtIn) => builtIn.id === id);
}

export type SavedFormat = Pick<TemplateRecord, "version" | "updated_at" | "pdf_format">;

/** A built-in's first version is the one that comes with Galley. Each format that is saved for it adds one. */
async function builtInRecord(library: Library, builtIn: BuiltIn, version?: number): Promise<TemplateRecord> {
  const { id, name, html, sampleData } = builtIn;
  const latest = (await library.find(["format"], id))?.version ?? 1;
  assertVersionExists(version, latest);
  const saved = latest > 1 ? await library.read<SavedFormat>({ id, version: version ?? latest }) : undefined;
  return {
    id,
    slug: id,
    kind: id,
    name,
    html,
    plain_text: null,
    sample_data: sampleData,
    data_schema: null,
    header_component_id: null,
    footer_component_id: null,
    created_at: null,
    ...(saved ?? { version: 1, updated_at: null, pdf_format: {} }),
  };
}

export function isBuiltIn({ id, kind }: TemplateRecord): boolean {
  return id === kind;
}

export async function findTemplate(
  library: Library,
  idOrSlug: string,
  { version, argument = "template_id" }: { version?: number | undefined; argument?: string } = {},
): Promise<TemplateRecord> {
  // A stored template comes first, so a built-in of a later release cannot take its slug away.
  const entry = await library.find(["template"], idOrSlug);
  const builtIn = entry ? undefined : await builtInOf(idOrSlug);
  if (builtIn) return builtInRecord(library, builtIn, version);
  if (entry) assertVersionExists(version, entry.version);
  const record = entry && (await library.read<TemplateRecord>({ id: entry.id, version: version ?? entry.version }));
  if (record) return record;
  const ids = (await builtIns()).map(({ id }) => id).join(", ");
  const message = `${argument}: there is no template ${quote(idOrSlug)}. Built in: ${ids}. list_templates shows the rest.`;
  throw new GalleyError("not_found", message);
}

async function readComponent(
  library: Library,
  idOrName: string,
  version?: number,
): Promise<ComponentRecord | undefined> {
  const entry = await library.find([...COMPONENT_TYPES], idOrName);
  if (!entry) return undefined;
  assertVersionExists(version, entry.version);
  return library.read<ComponentRecord>({ id: entry.id, version: version ?? entry.version });
}

/** A block is also found by its name. */
export async function findComponent(
  library: Library,
  idOrName: string,
  { version, argument = "component_id" }: { version?: number | undefined; argument?: string } = {},
): Promise<ComponentRecord> {
  const record = await readComponent(library, idOrName, version);
  if (record) return record;
  const message = `${argument}: there is no component ${quote(idOrName)}. list_components shows them, with their ids.`;
  throw new GalleyError("not_found", message);
}

/** The blocks that these texts reach, beside `known`. One that does not exist is left for the engine, which names its line. */
export async function findBlocks(
  library: Library,
  texts: (string | undefined)[],
  known: Record<string, string> = {},
): Promise<Record<string, string>> {
  const blocks = new Map(Object.entries(known));
  const names = new Set(texts.flatMap((text) => blockNamesIn(text ?? "")));
  for (const name of names) {
    if (names.size > LIMITS.blocks) {
      throw new GalleyError(
        "too_large",
        `The template includes more than ${LIMITS.blocks} blocks. Merge some of them.`,
      );
    }
    const html = blocks.get(name) ?? (await readComponent(library, name))?.html;
    if (html === undefined) continue;
    blocks.set(name, html);
    for (const inner of blockNamesIn(html)) names.add(inner);
  }
  return Object.fromEntries(blocks);
}
