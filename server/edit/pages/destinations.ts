import { PDFArray, PDFDict, type PDFDocument, PDFName, type PDFObject } from "@cantoo/pdf-lib";
import { at, dictAt, isDangling, isString, nameAt, setTree, treeEntries } from "../file/objects.ts";

function keyOf(name: PDFObject | undefined): string | undefined {
  return name instanceof PDFName || isString(name) ? name.decodeText() : undefined;
}

/** Where a document's links, bookmarks and names lead. */
export class Destinations {
  readonly #document: PDFDocument;
  readonly #named = new Map<string | undefined, PDFObject>();

  constructor(document: PDFDocument) {
    this.#document = document;
    const entries = [...(this.#dictionary?.entries() ?? []), ...treeEntries(this.#tree, "Names")];
    for (const [name, destination] of entries) this.#named.set(keyOf(name), destination);
  }

  get #dictionary(): PDFDict | undefined {
    return dictAt(this.#document.catalog, "Dests");
  }

  get #tree(): PDFDict | undefined {
    return dictAt(dictAt(this.#document.catalog, "Names"), "Dests");
  }

  /** The page and the view, from a destination, its name or an action. */
  explicit(destination: PDFObject | undefined): PDFArray | undefined {
    const { context } = this.#document;
    let value = context.lookup(destination);
    if (value instanceof PDFDict) value = (nameAt(value, "S") ?? "GoTo") === "GoTo" ? at(value, "D") : undefined;
    const name = keyOf(value);
    if (name !== undefined) value = context.lookup(this.#named.get(name));
    if (value instanceof PDFDict) value = at(value, "D");
    return value instanceof PDFArray ? value : undefined;
  }

  leadsToErased(destination: PDFObject | undefined): boolean {
    return isDangling(this.#document.context, this.explicit(destination)?.get(0));
  }

  pruneNames(): void {
    for (const [name, destination] of this.#dictionary?.entries() ?? []) {
      if (this.leadsToErased(destination)) this.#dictionary?.delete(name);
    }
    const kept = treeEntries(this.#tree, "Names").filter(([, destination]) => !this.leadsToErased(destination));
    setTree(this.#tree, "Names", kept);
  }
}
