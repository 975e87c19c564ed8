import { GalleyError } from "../../../shared/errors.ts";
import { plural, quote } from "../../../shared/wording.ts";
import { isContainer, type Missing, type Place } from "./values.ts";

const INDEXES_SHOWN = 3;
const PATHS_SHOWN = 200;

/** Names places in the data, as `lines.3.amount`. It is made only when something has to be reported. */
export class PathFinder {
  readonly #parents = new Map<unknown, { parent: unknown; key: string } | undefined>();

  constructor(root: unknown) {
    this.#parents.set(root, undefined);
    for (const parent of this.#parents.keys()) {
      for (const [key, child] of Object.entries(parent as object)) {
        if (isContainer(child) && !this.#parents.has(child)) this.#parents.set(child, { parent, key });
      }
    }
  }

  /** A place in something that is not part of the data, such as a block's arguments, is taken to be in `scope`. */
  keysOf({ holder, keys }: Place, scope?: Place): string[] {
    if (!this.#parents.has(holder)) return scope && !keys[0]?.startsWith("@") ? [...this.keysOf(scope), ...keys] : keys;
    const path = [...keys];
    for (let step = this.#parents.get(holder); step; step = this.#parents.get(step.parent)) path.unshift(step.key);
    return path;
  }
}

export function pathText(keys: string[]): string {
  return keys.map((key) => (/^[\p{L}\w@$*-]{1,60}$/u.test(key) ? key : quote(key))).join(".") || "this";
}

interface Gap {
  missing: Missing;
  scope: Place | undefined;
  where: string;
}

/** The values that were printed but missing. They are reported together, so that one more call can supply them all. */
export class Gaps {
  readonly #gaps: Gap[] = [];
  readonly #seen = new Map<Missing, Set<string>>();

  add(gap: Gap): void {
    const sites = this.#seen.get(gap.missing) ?? new Set();
    if (!sites.has(gap.where)) this.#gaps.push(gap);
    this.#seen.set(gap.missing, sites.add(gap.where));
  }

  assertNone(root: unknown): void {
    if (this.#gaps.length === 0) return;
    const finder = new PathFinder(root);
    const groups = new Map<string, { paths: Set<string>; sites: Set<string> }>();
    for (const { missing, scope, where } of this.#gaps) {
      for (const place of missing.places) {
        const keys = finder.keysOf(place, scope);
        const pattern = keys.map((key) => (/^\d+$/.test(key) ? "*" : key)).join(".");
        const group = groups.get(pattern) ?? { paths: new Set(), sites: new Set() };
        groups.set(pattern, { paths: group.paths.add(pathText(keys)), sites: group.sites.add(where) });
      }
    }
    const some = (all: Set<string>, most: number, separator: string): string =>
      [...all].slice(0, most).join(separator) + (all.size > most ? ` and ${all.size - most} more` : "");
    const lines = [...groups.values()].map(
      ({ paths, sites }) => `- ${some(paths, INDEXES_SHOWN, ", ")} (${some(sites, 5, "; ")})`,
    );
    const count = [...groups.values()].reduce((total, { paths }) => total + paths.size, 0);
    const message = [
      `data: the template prints ${plural(count, "value")} that ${count === 1 ? "is" : "are"} missing or null.`,
      some(new Set(lines), PATHS_SHOWN, "\n"),
      'Add each to data, or make it optional with {{#if path}} or {{default path ""}}.',
    ];
    throw new GalleyError("invalid_input", message.join("\n"));
  }
}
