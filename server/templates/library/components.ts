import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { GalleyError } from "../../../shared/errors.ts";
import {
  COMPONENT_TYPES,
  type ComponentResult,
  type createComponentInput,
  type deletedOutput,
  type getComponentInput,
  type listComponentsInput,
  type listComponentsOutput,
  type updateComponentInput,
} from "../../../shared/tools/templates.ts";
import { quote } from "../../../shared/wording.ts";
import type { Library, LibraryEntry } from "../../../storage/library.ts";
import type { Caller, Services } from "../../documents/services.ts";
import { blockNamesIn, blockPart } from "../engine/block-tags.ts";
import type { TemplateTexts } from "../engine/variables.ts";
import { BANDS, variablesOf } from "./assemble.ts";
import { findBlocks, findComponent, findTemplate } from "./lookup.ts";
import { type ComponentRecord, firstVersion, given, handleOf, libraryOf, nextVersion, pageOf } from "./records.ts";
import { storeTemplate } from "./write-template.ts";

const USERS_NAMED = 10;

/** Only blocks are included by name, so only their names have to differ. */
function handleFor({ id, name, type }: ComponentRecord): string {
  return type === "block" ? name : id;
}

async function usersOf(library: Library, { id }: ComponentRecord, targets: string[]): Promise<LibraryEntry[]> {
  return (await library.usersOf(targets)).filter((user) => user.id !== id);
}

function named(users: LibraryEntry[]): string {
  const names = users.slice(0, USERS_NAMED).map(({ id, name }) => `${quote(name)} (${id})`);
  return names.join(", ") + (users.length > USERS_NAMED ? ` and ${users.length - USERS_NAMED} more` : "");
}

function assertUnused(users: LibraryEntry[], refusal: string): void {
  if (users.length > 0) throw new GalleyError("conflict", `${refusal}: ${named(users)}. Change those first.`);
}

async function textsOf(library: Library, component: ComponentRecord): Promise<TemplateTexts> {
  const { id, name, type, html } = component;
  const components = await findBlocks(library, [html], { [id]: html, [handleFor(component)]: html });
  return { parts: { [type === "block" ? blockPart(name) : type]: html }, components };
}

async function assertMayReplace(library: Library, current: ComponentRecord, next: ComponentRecord): Promise<void> {
  if (next.type !== current.type) {
    assertUnused(await usersOf(library, current, [current.id]), `type: it is in use as a ${current.type}`);
  }
  if (current.type !== "block" || handleFor(next) === current.name) return;
  const includesItself = blockNamesIn(next.html).includes(current.name);
  const users = includesItself
    ? await library.usersOf([current.name])
    : await usersOf(library, current, [current.name]);
  assertUnused(users, `name: it is included as ${quote(current.name)}`);
}

/** False if something changed while the component was being checked. */
async function store(
  services: Services,
  library: Library,
  next: ComponentRecord,
  current?: ComponentRecord,
): Promise<boolean> {
  const checked = await textsOf(library, next);
  await variablesOf(services, checked);
  return library.change(async (locked) => {
    if (current && (await findComponent(locked, current.id)).version !== current.version) return false;
    if (!isDeepStrictEqual(await textsOf(locked, next), checked)) return false;
    const { id, name, type: shelf, version } = next;
    const handle = handleFor(next);
    const holder = await locked.find([...COMPONENT_TYPES], handle);
    if (holder && holder.id !== id) {
      const message = `name: ${named([holder])} has it already. Choose another, or change that one with update_component.`;
      throw new GalleyError("conflict", message);
    }
    if (current) await assertMayReplace(locked, current, next);
    await locked.write({ id, shelf, handle, name, version }, next, blockNamesIn(next.html));
    return true;
  });
}

async function describe(library: Library, component: ComponentRecord): Promise<ComponentResult> {
  const users = await usersOf(library, component, [component.id, handleFor(component)]);
  return { ...component, used_by: users.map(({ id }) => id) };
}

export async function createComponent(
  services: Services,
  caller: Caller,
  { name, type, html = "", preview = null }: z.infer<typeof createComponentInput>,
): Promise<ComponentResult> {
  const library = libraryOf(services, caller);
  const component = { ...firstVersion("comp"), name, type, html, preview };
  for (;;) if (await store(services, library, component)) return describe(library, component);
}

export async function updateComponent(
  services: Services,
  caller: Caller,
  { component_id: id, ...fields }: z.infer<typeof updateComponentInput>,
): Promise<ComponentResult> {
  const library = libraryOf(services, caller);
  for (;;) {
    const current = await findComponent(library, id);
    if (isDeepStrictEqual({ ...current, ...given(fields) }, current)) return describe(library, current);
    const next = nextVersion(current, given(fields));
    if (await store(services, library, next, current)) return describe(library, next);
  }
}

export async function getComponent(
  services: Services,
  caller: Caller,
  { component_id: id, version }: z.infer<typeof getComponentInput>,
): Promise<ComponentResult> {
  const library = libraryOf(services, caller);
  return describe(library, await findComponent(library, id, { version }));
}

export async function listComponents(
  services: Services,
  caller: Caller,
  { type, limit, cursor = "" }: z.infer<typeof listComponentsInput>,
): Promise<z.infer<typeof listComponentsOutput>> {
  const library = libraryOf(services, caller);
  const entries = await library.list(type ? [type] : [...COMPONENT_TYPES], cursor, limit + 1);
  const { shown, ...page } = pageOf(entries, limit, handleOf);
  const records = await Promise.all(shown.map((entry) => library.read<ComponentRecord>(entry)));
  const components = records
    .filter((record) => record !== undefined)
    .map(({ html: _html, preview: _preview, ...fields }) => fields);
  return { components, ...page };
}

/** A header or footer is taken off its templates, which still print without it. What is included in HTML stays. */
export function deleteComponent(
  services: Services,
  caller: Caller,
  id: string,
): Promise<z.infer<typeof deletedOutput>> {
  return libraryOf(services, caller).change(async (library) => {
    const component = await findComponent(library, id);
    const targets = [component.id, handleFor(component)];
    const users = await usersOf(library, component, targets);
    const band = BANDS.find((name) => name === component.type);
    for (const user of band ? users.filter(({ shelf }) => shelf === "template") : []) {
      const template = await findTemplate(library, user.id);
      await storeTemplate(library, nextVersion(template, { [`${band}_component_id`]: null }));
    }
    assertUnused(await usersOf(library, component, targets), "component_id: it is included in the HTML of");
    await library.remove(component.id);
    const notes = users.length > 0 ? [`These templates now print with no ${band}: ${named(users)}.`] : [];
    return { id: component.id, deleted: true, notes };
  });
}
