import type { HelperOptions, TemplateDelegate } from "handlebars";
import type { Data } from "../../../shared/data.ts";
import { GalleyError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { quote } from "../../../shared/wording.ts";
import { today } from "../helpers/dates.ts";
import type { Helper, Setting } from "../helpers/helper.ts";
import { HELPERS } from "../helpers/index.ts";
import type { Clock } from "../template.ts";
import { blockPart, faultAt } from "./block-tags.ts";
import { compileBlocks, compileTemplate, type Included } from "./compile.ts";
import { Gaps, PathFinder, pathText } from "./gaps.ts";
import { Slots } from "./slots.ts";
import {
  decimalOf,
  HelperFault,
  isContainer,
  isTruthy,
  lookUp,
  Missing,
  missingAmong,
  type Place,
  Printable,
  textOf,
} from "./values.ts";

type Options = HelperOptions & { loc: hbs.AST.SourceLocation };

function tooLarge(reason: string): GalleyError {
  return new GalleyError("too_large", `The template ${reason}. Look for loops inside loops, or split the data.`);
}

function assertFits(characters: number): void {
  if (characters > LIMITS.filledCharacters) throw tooLarge(`makes more than ${LIMITS.filledCharacters} characters`);
}

function isZero(value: unknown): boolean {
  return decimalOf(value)?.isZero() ?? false;
}

function fault({ loc }: Options, message: string): GalleyError {
  return faultAt(loc.source, loc.start.line, message);
}

/** One filling of a template's parts with one set of data. */
export class Run {
  readonly #setting: Setting;
  readonly #components: Record<string, string>;
  readonly #slots = new Slots();
  readonly #gaps = new Gaps();
  /** The item of the innermost loop. */
  #scope: Place | undefined;
  #steps = 0;
  #characters = 0;
  #blockDepth = 0;

  constructor(root: Data, clock: Clock, components: Record<string, string>) {
    this.#setting = { root, clock, sums: new Map() };
    this.#components = components;
  }

  #step(count = 1): void {
    this.#steps += count;
    if (this.#steps > LIMITS.templateSteps) throw tooLarge(`takes more than ${LIMITS.templateSteps} steps`);
  }

  #printable(value: unknown, written: string, options: Options): Printable {
    if (value instanceof Missing) {
      this.#step(10);
      this.#gaps.add({
        missing: value,
        scope: this.#scope,
        where: `${options.loc.source} line ${options.loc.start.line}`,
      });
      return new Printable("", "text");
    }
    const text = textOf(value);
    if (text === undefined) {
      throw fault(options, `${quote(written)} gives an object or a list of them. Print a field of it, or use #each`);
    }
    this.#characters += text.length;
    assertFits(this.#characters);
    return value instanceof Printable ? value : new Printable(text, "text");
  }

  #call(name: string, written: string, values: unknown[], options: Options): unknown {
    const helper = HELPERS.get(name) as Helper;
    for (const value of values) this.#step(typeof value === "string" ? 1 + (value.length >> 8) : 1);
    const missing = helper.tests ? undefined : missingAmong(values);
    if (missing) return missing;
    const given = Object.entries(options.hash).filter(([, value]) => !(value instanceof Missing));
    try {
      return helper.run(values, Object.fromEntries(given), this.#setting);
    } catch (error) {
      if (!(error instanceof HelperFault)) throw error;
      const { culprit, message } = error;
      const pathOf = (place: Place): string => pathText(new PathFinder(this.#setting.root).keysOf(place));
      if (typeof culprit === "object") throw fault(options, `${name} of ${pathOf(culprit)}: ${message}`);
      const argument = culprit === undefined ? "" : written.split("\n")[culprit];
      const item = this.#scope ? ` in ${pathOf(this.#scope)}` : "";
      throw fault(options, `${name}${argument ? ` of ${quote(argument)}` : ""}${item}: ${message}`);
    }
  }

  #each(context: unknown, list: unknown, { fn, inverse, data }: Options): string {
    const keys = isContainer(list) ? Object.keys(list) : [];
    if (keys.length === 0) return inverse(context);
    this.#step(keys.length);
    const outer = this.#scope;
    let output = "";
    for (const [index, name] of keys.entries()) {
      const item = (list as Data)[name];
      const key = Array.isArray(list) ? index : name;
      const frame = { ...data, _parent: data, key, index, first: index === 0, last: index === keys.length - 1 };
      this.#scope = { holder: list, keys: [name] };
      output += fn(item, { data: frame, blockParams: [item, key] });
      assertFits(output.length);
    }
    this.#scope = outer;
    return output;
  }

  /** What `compile.ts` rewrites expressions into. Handlebars passes its options last, and the context as `this`. */
  readonly #helpers = ((run: Run) => ({
    $get: (start: unknown, ...keys: unknown[]): unknown => {
      run.#step();
      return lookUp(start, keys.slice(0, -1) as string[]);
    },
    $variable: (value: unknown, name: string): unknown => {
      run.#step();
      if (name === "@today") return today(run.#setting.clock);
      return typeof value === "function" || (value ?? new Missing([{ holder: undefined, keys: [name] }]));
    },
    $call: (name: string, written: string, ...values: unknown[]): unknown =>
      run.#call(name, written, values.slice(0, -1), values.at(-1) as Options),
    $print: (value: unknown, written: string, options: Options): string =>
      run.#slots.add(run.#printable(value, written, options)),
    $markup: (value: unknown, written: string, options: Options): string => {
      const printable = run.#printable(value, written, options);
      return printable.form === "text" ? printable.text : run.#slots.add(printable);
    },
    $step: (): void => run.#step(20),
    $if(this: unknown, value: unknown, { fn, inverse, hash }: Options): string {
      return (isTruthy(value) || (hash.includeZero && isZero(value)) ? fn : inverse)(this);
    },
    $unless(this: unknown, value: unknown, { fn, inverse }: Options): string {
      return (isTruthy(value) ? inverse : fn)(this);
    },
    $each(this: unknown, list: unknown, options: Options): string {
      return run.#each(this, list, options);
    },
    $with(this: unknown, value: unknown, { fn, inverse, data }: Options): string {
      return isTruthy(value) || isZero(value) ? fn(value, { data, blockParams: [value] }) : inverse(this);
    },
    $section(this: unknown, value: unknown, options: Options): string {
      if (Array.isArray(value)) return run.#each(this, value, options);
      return isTruthy(value) ? options.fn(value === true ? this : value) : options.inverse(this);
    },
  }))(this);

  #bounded(name: string, { run, part, line }: Included): TemplateDelegate {
    return (context, options) => {
      this.#step(20);
      if (++this.#blockDepth > LIMITS.blockDepth) {
        const nesting = `${blockPart(name)} is nested more than ${LIMITS.blockDepth} deep`;
        throw faultAt(part, line, `${nesting}. See that it does not include itself without end`);
      }
      const output = run(context, options);
      this.#blockDepth--;
      assertFits(output.length);
      return output;
    };
  }

  /** The text with a slot for each value. */
  expand(source: string, part: string): string {
    const blocks = [...compileBlocks(source, part, this.#components)];
    const partials = Object.fromEntries(blocks.map(([name, block]) => [name, this.#bounded(name, block)]));
    let output: string;
    try {
      output = compileTemplate(source, part).run(this.#setting.root, { helpers: this.#helpers, partials });
    } catch (error) {
      if (error instanceof GalleyError) throw error;
      const reason =
        error instanceof RangeError ? "it nests or repeats without end" : quote((error as Error).message, 120);
      throw faultAt(part, undefined, `it cannot be filled: ${reason}`);
    }
    assertFits(output.length);
    return output;
  }

  assertComplete(): void {
    this.#gaps.assertNone(this.#setting.root);
  }

  putValues(html: string, part: string): string {
    return this.#slots.fill(html, (name) => {
      const message = `data would name a tag or an attribute ${quote(name)}. Print it in an attribute's value, or use #if`;
      throw faultAt(part, undefined, message);
    });
  }
}
