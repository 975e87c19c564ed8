// How a call's data becomes a revision's data, and what is recorded about who changed it.
import type { Data, DataChanges } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { describeDifferences, mergeThreeWays, shiftsUnder, splitOffPersons } from "./data-merge.ts";
import {
  type Difference,
  differences,
  isContainer,
  isSameValue,
  mergeData,
  valueAt,
  withChanges,
} from "./data-paths.ts";
import type { Author, Choices, DataRecord, Rendered, Stored } from "./revision.ts";
import type { Workbench } from "./workbench.ts";

export function assertDataWithinLimits(data: Data): void {
  let level: unknown[] = [data];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > LIMITS.dataDepth)
      throw new GalleyError("too_large", `data: it is nested more than ${LIMITS.dataDepth} deep. Flatten it.`);
    level = level.flatMap((value) => Object.values(value as Data).filter(isContainer));
  }
}

export function storeData(bench: Workbench, data: Data): Stored {
  assertDataWithinLimits(data);
  const json = JSON.stringify(data);
  if (json.length <= LIMITS.sourceCharacters) return { blob: bench.add(json) };
  throw new GalleyError("too_large", `data: the limit is ${LIMITS.sourceCharacters} characters. Split the document.`);
}

export async function dataIn(bench: Workbench, stored: Stored | undefined): Promise<Data> {
  return stored ? bench.readJson<Data>(stored.blob) : {};
}

export interface DataChange {
  /** Merged over what the writer last knew. */
  merge?: Data | undefined;
  byPath?: DataChanges | undefined;
  /** Replaces what the writer last knew. */
  whole?: Data | undefined;
  /** Leaves out of the known data what no longer fits the wanted. */
  narrow?: (known: Data, wanted: Data) => Promise<Data>;
}

function conflict(latest: Rendered, author: Author, clashes: Difference[]): GalleyError {
  const other = author === "agent" ? "The person" : "Someone else";
  const wayOut = `Nothing was changed. Read the data again, then send the change with base_revision ${latest.number}.`;
  return new GalleyError(
    "conflict",
    `${other} has changed the same data (${describeDifferences(clashes.slice(0, 5)).join("; ")}). ${wayOut}`,
  );
}

/** The data after a writer's change, which was made to `base` if that is given. Undefined if the data stays as it is. */
export async function reviseData(
  bench: Workbench,
  { latest, base, author }: { latest: Rendered; base: Rendered | undefined; author: Author },
  change: DataChange,
): Promise<Stored | undefined> {
  for (const given of [change.merge, change.byPath]) if (given) assertDataWithinLimits(given);
  const current = await dataIn(bench, latest.recipe.choices.data);
  // An agent that names no revision and sends its data again knows only what it sent before.
  const isFromMemory = !base && author === "agent" && change.merge !== undefined;
  const known = await dataIn(bench, isFromMemory ? latest.data?.agents : (base ?? latest).recipe.choices.data);
  const over = (data: Data): Data =>
    withChanges(change.whole ?? mergeData(data, change.merge ?? {}), change.byPath ?? {});
  const isByIndexAlone = !base && author === "agent" && !isFromMemory && latest.data?.adjustments.length;
  const shifted = isByIndexAlone
    ? shiftsUnder(await dataIn(bench, latest.data?.agents), current, change.byPath ?? {})
    : [];
  if (shifted.length > 0) throw conflict(latest, author, shifted);

  const asked = over(known);
  const wanted = change.narrow ? over(await change.narrow(known, asked)) : asked;
  const dropped = describeDifferences(differences(asked, wanted));
  if (dropped.length > 0)
    bench.notes.push(`The earlier seller's or account's details went with it (${dropped.join("; ")}).`);

  const { data, clashes } = mergeThreeWays(known, wanted, current, isFromMemory);
  if (!data) throw conflict(latest, author, clashes);
  const wasResent = ({ path, from, to }: { path: string[]; from: unknown; to: unknown }): boolean =>
    from !== undefined && isSameValue(valueAt(change.merge, path), from) && isSameValue(valueAt(data, path), to);
  const kept = change.merge ? differences(known, current).filter(wasResent) : [];
  if (kept.length > 0) {
    const names = describeDifferences(kept.slice(0, 5)).join("; ");
    bench.notes.push(
      `The call had older values where the person has made changes, and the person's were kept (${names}). data_changes overwrites them.`,
    );
  }
  const isUnchanged = latest.recipe.choices.data && differences(current, data).length === 0;
  return isUnchanged ? undefined : storeData(bench, data);
}

export async function recordData(
  bench: Workbench,
  previous: Rendered | undefined,
  choices: Choices,
  author: Author,
): Promise<DataRecord | undefined> {
  if (!choices.data) return undefined;
  if (!previous?.data) return { agents: choices.data, changes: previous ? ["data was added"] : [], adjustments: [] };
  if (previous.recipe.choices.data?.blob === choices.data.blob) return { ...previous.data, changes: [] };

  const [before, after] = [await dataIn(bench, previous.recipe.choices.data), await dataIn(bench, choices.data)];
  let agents = await dataIn(bench, previous.data.agents);
  if (author === "agent") {
    const split = splitOffPersons(agents, before, after);
    agents = split.agents;
    if (split.replaced.length > 0)
      bench.notes.push(`This replaced the person's choice (${describeDifferences(split.replaced).join("; ")}).`);
  }
  return {
    agents: storeData(bench, agents),
    changes: describeDifferences(differences(before, after)),
    adjustments: describeDifferences(differences(agents, after)),
  };
}
