import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Reading } from "../data/decimals.ts";
import {
  assemble,
  describeClash,
  describeListChange,
  type Edit,
  type Edits,
  isGone,
  type NewItems,
  unitOf,
} from "../data/edits.ts";
import { readText, textOfValue } from "../data/inputs.ts";
import { isGroup, isWithin, newItemOf, type Place, propertiesOf, rootPlace } from "../data/places.ts";
import { pathOf, replaced, type Tree, treeAt, treeOf } from "../data/tree.ts";
import { type DocumentTools, hasCode, messageOf } from "../host/document-tools.ts";
import type { Adjuster, Store } from "./adjuster.ts";
import type { Revisions } from "./revisions.ts";

export interface Snapshot {
  revision: number;
  root: Place;
  tree: Tree;
}

/** The data that the form shows, and the person's edits on their way to a revision. */
export class DataEditor {
  readonly snapshot = signal<Snapshot | undefined>(undefined);
  /** Why the data could not be read. */
  readonly failure = signal<string | undefined>(undefined);
  readonly edits = signal<Edits>(new Map());
  readonly newItems = signal<NewItems>(new Map());
  readonly problems = computed(() => [...this.edits.value.values()].filter((edit) => edit.problem));
  readonly #tools: DocumentTools;
  readonly #revisions: Revisions;
  readonly #adjuster: Adjuster;
  readonly #locale: ReadonlySignal<string>;

  constructor(tools: DocumentTools, revisions: Revisions, adjuster: Adjuster, locale: ReadonlySignal<string>) {
    this.#tools = tools;
    this.#revisions = revisions;
    this.#adjuster = adjuster;
    this.#locale = locale;
  }

  /** Reads the data of the revision on screen, after any write that is under way. */
  load(): void {
    void this.#adjuster.enqueue(() => this.#sync().catch((error) => (this.failure.value = messageOf(error))));
  }

  /** A conflict outlasts typing: it may have appeared between two keys. */
  type(place: Place, text: string): void {
    const edit = this.edits.value.get(place.key);
    this.#put(edit?.state === "conflict" ? { ...edit, text } : { place, text, state: "typing" });
  }

  /** The field is finished. `reading` stands in for text that the input cannot give, such as half a date. */
  commit(key: string, reading?: Reading): void {
    const edit = this.edits.value.get(key);
    if (edit?.state === "typing") this.#submit(edit, reading);
  }

  commitAll(): void {
    for (const key of this.edits.value.keys()) this.commit(key);
  }

  applyAgain(edit: Edit): void {
    this.#submit(edit);
  }

  addItem(list: Place): Place {
    const item = this.newItems.value.get(list.key) ?? newItemOf(list, this.#treeAt(list));
    this.newItems.value = new Map(this.newItems.value).set(list.key, item);
    return item;
  }

  remove(place: Place): void {
    this.discard(place);
    this.#submit({ place, state: "ready" });
  }

  /** Forgets what was typed in and under a place, or everywhere. */
  discard(outer?: Place): void {
    const stays = (place: Place): boolean => outer !== undefined && !isWithin(place, outer);
    batch(() => {
      this.edits.value = new Map([...this.edits.value].filter(([, { place }]) => stays(place)));
      this.newItems.value = new Map([...this.newItems.value].filter(([, item]) => stays(item)));
    });
  }

  #put(edit: Edit): void {
    this.edits.value = new Map(this.edits.value).set(edit.place.key, edit);
  }

  #drop(done: readonly Edit[]): void {
    this.edits.value = new Map([...this.edits.value].filter(([, edit]) => !done.includes(edit)));
  }

  #treeAt(place: Place): Tree | undefined {
    return this.snapshot.value && treeAt(this.snapshot.value.tree, place);
  }

  #submit({ place, text }: Edit, given?: Reading): void {
    const reading =
      given ??
      (text === undefined ? { value: null } : readText(text, place, this.#treeAt(place)?.value, this.#locale.value));
    if ("problem" in reading) this.#put({ place, text, state: "refused", problem: reading.problem });
    else {
      const edit: Edit = { place, text, state: "ready", value: reading.value };
      this.#put(edit);
      this.#adjuster.submit((store) => this.#send(edit, store));
    }
  }

  /** False if the edit was refused. Its path is worked out only now, against the data that it is sent with. */
  async #send(edit: Edit, store: Store): Promise<boolean> {
    const { place } = edit;
    try {
      await this.#sync();
    } catch (error) {
      return this.#refuse(edit, messageOf(error));
    }
    const snapshot = this.snapshot.value;
    const current = this.edits.value.get(place.key);
    if (!snapshot || current !== edit) return !current?.problem;

    const { tree, revision } = snapshot;
    const stored = treeAt(tree, place);
    const isUnchanged = stored
      ? edit.text === textOfValue(place.schema, stored.value, this.#locale.value)
      : edit.value === null;
    if (isUnchanged) {
      this.#drop([edit]);
      return true;
    }
    const unit = unitOf(tree, place);
    const alone = edit.value === null ? undefined : treeOf(edit.value);
    const next = unit === place ? alone : assemble(unit, this.edits.value, this.newItems.value);
    if (next === "incomplete") return true;
    const sent = [...this.edits.value.values()].filter((part) => part.state !== "typing" && isWithin(part.place, unit));
    try {
      await store({ base_revision: revision, data: { [pathOf(tree, unit)]: next ? next.value : null } });
    } catch (error) {
      return this.#explain(error, edit, sent, tree);
    }
    const storedAs = this.#revisions.summary.value?.revision;
    batch(() => {
      this.#drop(sent);
      const changed = replaced(tree, unit, next);
      this.newItems.value = new Map([...this.newItems.value].filter(([, item]) => !treeAt(changed, item)));
      this.snapshot.value = { ...snapshot, tree: changed };
    });
    await this.#sync(storedAs === revision + 1).catch((error) => (this.failure.value = messageOf(error)));
    return true;
  }

  async #explain(error: unknown, edit: Edit, sent: readonly Edit[], before: Tree): Promise<false> {
    if (hasCode(error, "conflict")) {
      await this.#sync().catch(console.warn);
      const current = this.edits.value.get(edit.place.key);
      const problem = describeListChange(before, this.snapshot.value?.tree ?? before, edit.place);
      if (current && current.state !== "conflict") this.#put({ ...current, state: "conflict", problem });
      return false;
    }
    const message = messageOf(error);
    const lead = (place: Place): string => `data.${pathOf(before, place)}: `;
    const { parent } = edit.place;
    const unsent =
      parent && !treeAt(before, parent) ? propertiesOf(parent, undefined).filter((place) => !isGroup(place)) : [];
    const named = [...sent.map(({ place }) => place), ...unsent].find((place) => message.includes(lead(place)));
    const problem = named ? message.replace(lead(named), "") : message;
    const part = named ? sent.find(({ place }) => place === named) : edit;
    if (part) return this.#refuse(part, problem);
    // A new item was refused for a field that it lacks, unless the person is filling that in by now.
    if (named && !this.edits.value.has(named.key)) this.#put({ place: named, text: "", state: "refused", problem });
    return false;
  }

  #refuse(edit: Edit, problem: string): false {
    if (this.edits.value.get(edit.place.key) === edit) this.#put({ ...edit, state: "refused", problem });
    return false;
  }

  /** Moves to the data of the revision on screen. An edit that this would make overwrite something becomes a conflict. */
  async #sync(isOwnChange = false): Promise<void> {
    const revision = this.#revisions.summary.value?.revision;
    if (revision === undefined || revision === this.snapshot.value?.revision) return;
    const { data, schema } = await this.#tools.call("read_data", { revision });
    const before = this.snapshot.value?.tree;
    const tree = treeOf(data, before);
    batch(() => {
      this.failure.value = undefined;
      this.snapshot.value = { revision, root: rootPlace(schema), tree };
      for (const edit of this.edits.value.values()) {
        const problem = isGone(tree, edit.place, this.newItems.value)
          ? "Its item has been removed."
          : !isOwnChange && before && describeClash(before, tree, edit.place, this.#locale.value);
        if (edit.text === undefined && !treeAt(tree, edit.place)) this.#drop([edit]);
        else if (problem) this.#put({ ...edit, state: "conflict", problem });
      }
    });
  }
}
