// The fields of a template that a column can fill, and the headers that plainly mean each.

import type { DataSchema } from "../../../shared/data.ts";
import { foldName } from "../../../shared/wording.ts";

export interface Field {
  /** Without indexes: "lines.quantity". */
  path: string;
  schema: DataSchema;
  /** The list whose items it is part of. */
  list?: string | undefined;
  titles: string[];
}

/** A bare "City" or "IBAN" in a list of customers is never the sender's, so these parts need their full names. */
const SENDERS = new Set(["seller", "payment"]);
const RECIPIENTS = ["buyer", "employee", "recipient"];

/** Other words for the built-in templates' fields. None could also mean another field. */
const SYNONYMS: [RegExp, string][] = [
  [/^(customer|client|buyer)$/, "buyername"],
  [/^(customer|client)(?=.)/, "buyer"],
  [/^(invoice|document|quote|receipt)(no|nr|number)?$/, "number"],
  [/^(invoice|document)?date$/, "issuedate"],
  [/^qty$/, "quantity"],
  [/^price$/, "unitprice"],
  [/^(item|product)$/, "description"],
  [/^(vatrate|vatpercent|taxpercent)$/, "taxrate"],
  [/(zip|zipcode|postcode)$/, "postalcode"],
  [/vat(no|number)$/, "vatid"],
];

function listFields(schema: DataSchema, parent?: Field): Field[] {
  return Object.entries(schema.properties ?? {}).flatMap(([name, child]) => {
    const path = parent ? `${parent.path}.${name}` : name;
    const field = { path, schema: child, list: parent?.list, titles: [...(parent?.titles ?? []), child.title ?? name] };
    if (child.properties) return listFields(child, field);
    // Rows fill one level of lists.
    return child.items && !field.list ? [field, ...listFields(child.items, { ...field, list: path })] : [field];
  });
}

export class Fields {
  readonly all: Field[];
  readonly #schema: DataSchema;
  readonly #isBuiltIn: boolean;
  readonly #byName = new Map<string, { field: Field; rank: number }[]>();

  constructor(schema: DataSchema, isBuiltIn: boolean) {
    this.#schema = schema;
    this.#isBuiltIn = isBuiltIn;
    this.all = listFields(schema);
    for (const field of this.all) {
      for (const [name, rank] of this.#namesOf(field)) {
        this.#byName.set(name, [...(this.#byName.get(name) ?? []), { field, rank }]);
      }
    }
  }

  /** The lower the rank, the plainer the name. */
  #namesOf({ path, titles, list }: Field): Map<string, number> {
    const parts = path.split(".");
    const [root = ""] = parts;
    const isMain =
      !this.#isBuiltIn || (!SENDERS.has(root) && [...RECIPIENTS, ...(this.#schema.required ?? [])].includes(root));
    const names = new Map<string, number>();
    const add = (words: (string | undefined)[], rank: number): void => {
      const name = foldName(words.join(""));
      names.set(name, Math.min(rank, names.get(name) ?? rank));
    };
    for (const words of [parts, titles]) {
      add(words, 1);
      if (words.length > 1) add([words[0], words.at(-1)], 2);
      if (list) add([words[0]?.replace(/s$/, ""), words.at(-1)], 2);
      // A row's tax rate is its line's, though a built-in has one for the whole document too.
      if (isMain) add([words.at(-1)], list && this.#isBuiltIn ? 0 : 3);
    }
    return names;
  }

  /** The field at a path. A schema that was made from sample data may lack some, so any path is one there. */
  at(path: string): Field | undefined {
    const known = this.all.find((field) => field.path === path);
    if (known || path.split(".").some((part) => part === "" || part in Object.prototype)) return known;
    if (this.#isBuiltIn) return undefined;
    const list = this.all.find((field) => field.schema.items && path.startsWith(`${field.path}.`))?.path;
    return { path, schema: {}, list, titles: [] };
  }

  /** The fields that a header may mean, plainest first. */
  named(header: string): { field: Field; rank: number }[] {
    const name = foldName(header);
    // A unit after the name, or the number of a repeated header.
    const bare = foldName(header.replace(/\s?(%|[([](\d+|%|\p{Sc}|[A-Z]{3})[)\]])$/u, ""));
    const synonyms = this.#isBuiltIn
      ? [name, bare].map((word) => SYNONYMS.reduce((result, [pattern, meant]) => result.replace(pattern, meant), word))
      : [];
    const found = [name, bare, ...synonyms].map((word, index) =>
      (this.#byName.get(word) ?? []).map(({ field, rank }) => ({ field, rank: index < 2 ? rank : rank + 4 })),
    );
    return found.flat().sort((a, b) => a.rank - b.rank);
  }

  get isUndeclared(): boolean {
    return this.all.length === 0;
  }
}
