import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { isGone } from "../data/edits.ts";
import { sectionsOf } from "../data/layout.ts";
import { isGroup, isWithin, type Place, trailOf } from "../data/places.ts";
import type { DataEditor } from "./data-editor.ts";

function sectionKeyOf(place: Place): string {
  const [outermost] = trailOf(place);
  return outermost && isGroup(outermost) ? outermost.key : "";
}

/** Which part of the form is in sight. */
export class Form {
  readonly editor: DataEditor;
  /** Inline, the key of the one section that is shown. Undefined shows the list of sections. */
  readonly openSection = signal<string | undefined>(undefined);
  /** For each section, the key of a cell that its page must hold. */
  readonly anchors = signal<ReadonlyMap<string, string>>(new Map());
  readonly searches = signal<ReadonlyMap<string, string>>(new Map());
  /** A selector for the element that takes the focus once it is drawn. */
  readonly wantsFocus = signal<string | undefined>(undefined);
  readonly #revealed = signal<ReadonlySet<string>>(new Set());
  readonly #isFullscreen: ReadonlySignal<boolean>;

  constructor(editor: DataEditor, isFullscreen: ReadonlySignal<boolean>) {
    this.editor = editor;
    this.#isFullscreen = isFullscreen;
  }

  /** One string, so that the sections are not worked out again at every key. */
  readonly #problemKeys = computed(() => this.editor.problems.value.map(({ place }) => place.key).join("\n"));

  readonly sections = computed(() => {
    const snapshot = this.editor.snapshot.value;
    if (!snapshot) return [];
    return sectionsOf(snapshot.root, snapshot.tree, {
      newItems: this.editor.newItems.value,
      revealed: new Set([...this.#revealed.value, ...this.#problemKeys.value.split("\n")]),
      searches: this.searches.value,
      allowsDropdowns: this.#isFullscreen.value,
    });
  });

  /** Edits whose item is no longer there to show them at. */
  readonly strays = computed(() => {
    const { snapshot, problems, newItems } = this.editor;
    const tree = snapshot.value?.tree;
    return problems.value.filter(({ place }) => tree && isGone(tree, place, newItems.value));
  });

  anchor(sectionKey: string, cellKey: string): void {
    if (this.anchors.value.get(sectionKey) === cellKey) return;
    this.anchors.value = new Map(this.anchors.value).set(sectionKey, cellKey);
  }

  /** A field that is being edited stays in sight, even once it is empty. */
  type(place: Place, text: string): void {
    batch(() => {
      this.#reveal(trailOf(place).map(({ key }) => key));
      this.anchor(sectionKeyOf(place), place.key);
      this.editor.type(place, text);
    });
  }

  search(list: Place, text: string): void {
    this.searches.value = new Map(this.searches.value).set(list.key, text);
  }

  showAllFields(group: Place): void {
    const cellKeys = (): string[] => this.sections.value.flatMap(({ cells }) => cells.map(({ key }) => key));
    const before = new Set(cellKeys());
    this.#reveal([`${group.key}:all`]);
    const first = cellKeys().find((key) => !before.has(key));
    if (first) this.#goTo(group, first);
  }

  /** The item is stored once its required fields are filled. It and its other fields stay in sight after that. */
  addItem(list: Place): void {
    const item = this.editor.addItem(list);
    this.search(list, "");
    const cells = this.sections.value.flatMap((section) => section.cells);
    const keys = cells.flatMap((cell) => (cell.type === "field" && isWithin(cell.place, item) ? [cell.key] : []));
    this.#reveal(keys);
    this.#goTo(item, keys[0] ?? `${item.key}:heading`);
  }

  /** The page and the focus stay where the item was. */
  remove(place: Place): void {
    const sectionKey = sectionKeyOf(place);
    const cells = this.sections.value.find(({ heading }) => heading.place.key === sectionKey)?.cells ?? [];
    const above = cells[cells.findIndex(({ key }) => key === `${place.key}:heading`) - 1];
    if (above) this.anchor(sectionKey, above.key);
    this.#focus(`${sectionKey}:heading`);
    this.editor.remove(place);
  }

  show(place: Place): void {
    const isListed = this.sections.value.some(({ cells }) =>
      cells.some(({ group }) => group.key === place.parent?.key),
    );
    if (!isListed) this.searches.value = new Map();
    this.#goTo(place, isGroup(place) ? `${place.key}:heading` : place.key);
  }

  open(sectionKey: string | undefined): void {
    this.#focus(sectionKey === undefined ? `${this.openSection.value}:link` : `${sectionKey}:heading`);
    this.openSection.value = sectionKey;
  }

  #goTo(place: Place, cellKey: string): void {
    batch(() => {
      this.openSection.value = sectionKeyOf(place);
      this.anchor(sectionKeyOf(place), cellKey);
      this.#focus(cellKey);
    });
  }

  #focus(cellKey: string): void {
    this.wantsFocus.value = `[data-cell="${CSS.escape(cellKey)}"]`;
  }

  #reveal(keys: readonly string[]): void {
    const revealed = this.#revealed.value;
    if (keys.some((key) => !revealed.has(key))) this.#revealed.value = new Set([...revealed, ...keys]);
  }
}
