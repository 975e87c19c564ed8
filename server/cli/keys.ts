import { GalleyError, invalid } from "../../shared/errors.ts";
import { quote, quoteAll } from "../../shared/wording.ts";
import type { Access } from "../../storage/access.ts";
import { ABILITIES, createKey, hashOf, KEY_PREFIX, type Scope } from "../auth/keys.ts";
import { ensureWorkspace } from "../auth/workspaces.ts";
import { DEFAULT_WORKSPACE } from "../documents/services.ts";
import { openStore } from "./open-store.ts";

async function withAccess(work: (access: Access) => Promise<void>): Promise<void> {
  const store = await openStore();
  await work(store.access).finally(() => store.close());
}

async function onlyWorkspace(access: Access): Promise<string> {
  const others = await access.workspaces();
  if (others.length === 0) return DEFAULT_WORKSPACE;
  const names = quoteAll([DEFAULT_WORKSPACE, ...others]);
  throw invalid(`There are several workspaces (${names}), so say which the key joins, with --workspace.`);
}

function describeWorkspace(name: string, isNew: boolean): string {
  if (isNew) return `the new, empty workspace ${quote(name)}`;
  const shared = name === DEFAULT_WORKSPACE ? "its other keys and with this store's local use" : "its other keys";
  return `the workspace ${quote(name)}, which it shares with ${shared}`;
}

export function create(name: string, options: { workspace?: string; scope: Scope }): Promise<void> {
  if (!/^\P{Cc}{1,100}$/u.test(name.trim())) throw invalid("Give the key a name of 1 to 100 characters, on one line.");
  const { scope } = options;
  return withAccess(async (access) => {
    const workspace = options.workspace ?? (await onlyWorkspace(access));
    const isNew = await ensureWorkspace(access, workspace);
    const { id, key } = await createKey(access, { name: name.trim(), workspace, scope });
    console.error(`The key ${quote(name)} (${id}) reaches ${describeWorkspace(workspace, isNew)}.`);
    console.error(`Its scope is ${scope}: it can ${ABILITIES[scope]}. Copy it now; it is not shown again.`);
    console.log(key);
  });
}

export function list(): Promise<void> {
  return withAccess(async (access) => {
    const keys = await access.keys();
    if (keys.length === 0) return console.error("There are no keys. galley keys create NAME makes one.");
    const heads = ["ID", "NAME", "WORKSPACE", "SCOPE", "CREATED", "LAST USED"];
    const rows = [
      heads,
      ...keys.map((key) => [
        key.id,
        key.name,
        key.workspace,
        key.scope,
        key.created_at.slice(0, 10),
        key.last_used_on ?? "never",
      ]),
    ];
    const widths = heads.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
    for (const row of rows) {
      const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
      console.log(cells.join("  ").trimEnd());
    }
  });
}

export function revoke(given: string): Promise<void> {
  const wanted = given.trim();
  return withAccess(async (access) => {
    const keys = await access.keys();
    const exact = keys.filter(({ id, hash }) => id === wanted || hash === hashOf(wanted));
    const matches = exact.length > 0 ? exact : keys.filter(({ name }) => name === wanted);
    const [key] = matches;
    if (!key) {
      const named = wanted.startsWith(KEY_PREFIX) ? "such key" : `key ${quote(wanted)}`;
      throw new GalleyError("not_found", `There is no ${named}. galley keys list shows the keys.`);
    }
    if (matches.length > 1) {
      const choices = matches.map(({ id, workspace }) => `${id} (in ${workspace})`).join(", ");
      throw invalid(`Several keys are named ${quote(wanted)}. Give one's id: ${choices}.`);
    }
    await access.removeKey(key.id);
    console.log(`Revoked ${quote(key.name)} (${key.id}) and its sign-ins. The workspace keeps its documents.`);
  });
}
