// Reads which data a template uses, without running it.
import type { DataSchema } from "../../../shared/data.ts";
import { HELPERS } from "../helpers/index.ts";
import { blockPart } from "./block-tags.ts";
import { asPath, type Call, compileBlocks, hasArguments, nameOf, startsWithName } from "./compile.ts";
import { parseTemplate } from "./parse.ts";

/** A place in the data, with "*" for a list's items. Undefined for what is worked out. */
type Keys = string[] | undefined;

export interface Variable {
  keys: string[];
  /** What it is used as, where that shows. */
  use?: DataSchema["format"] | "test" | "list" | undefined;
  /** Printed whenever its holder exists. */
  isRequired: boolean;
}

interface Scope {
  /** The context, then those around it. */
  contexts: Keys[];
  /** What `as |item|` gave. */
  names: Map<string, Keys>;
  /** A block's arguments, which are fields of its context. */
  fields: Map<string, Keys>;
  isCertain: boolean;
  including: string[];
}

/** Blocks that include each other many times over would otherwise take for ever. */
const MAX_STATEMENTS = 100_000;

function keysOf(path: hbs.AST.PathExpression, { contexts, names, fields }: Scope): Keys {
  const [first = "", ...rest] = path.parts;
  if (path.data) return first === "root" ? rest : undefined;
  const named = startsWithName(path) && names.has(first) ? names : path.depth === 0 && fields.has(first) && fields;
  const start = named ? named.get(first) : contexts[path.depth];
  return start && [...start, ...(named ? rest : path.parts)];
}

class Reader {
  readonly variables: Variable[] = [];
  readonly #components: Record<string, string>;
  readonly #blocks = new Map<string, hbs.AST.Program>();
  #statements = 0;

  constructor(components: Record<string, string>) {
    this.#components = components;
  }

  #note(keys: Keys, isRequired: boolean, use?: Variable["use"]): Keys {
    if (keys?.at(-1) === "length" && keys.length > 1) this.#note(keys.slice(0, -1), false, "list");
    else if (keys?.length) this.variables.push({ keys: keys.map((key) => key.replace(/^\d+$/, "*")), use, isRequired });
    return keys;
  }

  #expression(node: hbs.AST.Expression | undefined, scope: Scope, isPrinted: boolean, use?: Variable["use"]): Keys {
    if (node?.type === "SubExpression") this.#call(node as hbs.AST.SubExpression, scope, isPrinted);
    if (node?.type !== "PathExpression") return undefined;
    return this.#note(keysOf(node as hbs.AST.PathExpression, scope), isPrinted && scope.isCertain, use);
  }

  #call({ path, params, hash }: Call, scope: Scope, isPrinted: boolean): void {
    const name = nameOf(path);
    const { tests, takes, usage = "" } = HELPERS.get(name) ?? {};
    const isSum = usage.startsWith("list");
    const [list] = params.map((param, index) => {
      const use = index === 0 || usage.endsWith("…") ? takes : undefined;
      return this.#expression(param, scope, isPrinted && !tests, isSum && index === 0 ? "list" : use);
    });
    if (isSum && list) {
      const field = params[1]?.type === "StringLiteral" ? nameOf(params[1]).split(".") : [];
      if (params.length === 1 || field.length > 0)
        this.#note([...list, "*", ...field], isPrinted && scope.isCertain, "decimal");
    }
    for (const { value } of hash?.pairs ?? []) this.#expression(value, scope, false);
    if (name === "formatCurrency" && params.length < 2 && !hash?.pairs.some(({ key }) => key === "currency")) {
      this.#note(["currency"], isPrinted && scope.isCertain);
    }
  }

  #block(block: hbs.AST.BlockStatement, scope: Scope): void {
    const name = nameOf(block.path);
    const uncertain = { ...scope, isCertain: false };
    const enter = (keys: Keys, isCertain: boolean): Scope => {
      const given = (block.program?.blockParams ?? []).map(
        (param, index) => [param, index ? undefined : keys] as const,
      );
      const names = new Map([...scope.names, ...given]);
      return { ...scope, contexts: [keys, ...scope.contexts], names, fields: new Map(), isCertain };
    };
    let inner = uncertain;
    if (name === "each") {
      const list = this.#expression(block.params[0], scope, false, "list");
      inner = enter(list && [...list, "*"], scope.isCertain);
    } else if (name === "with") inner = enter(this.#expression(block.params[0], scope, false), false);
    else if (name === "if" || name === "unless") this.#expression(block.params[0], scope, false, "test");
    else if (hasArguments(block)) this.#call(block, scope, false);
    // What `{{#name}}` holds depends on whether the value is a list, an object or a flag.
    else if (this.#expression(asPath(block.path), scope, false)) inner = enter(undefined, false);
    this.program(block.program, inner);
    this.program(block.inverse, uncertain);
  }

  #partial({ name: nameNode, params, hash, program }: hbs.AST.PartialBlockStatement, scope: Scope): void {
    this.program(program, scope);
    const name = nameOf(nameNode);
    const html = Object.hasOwn(this.#components, name) ? this.#components[name] : undefined;
    if (!this.#blocks.has(name) && html !== undefined) this.#blocks.set(name, parseTemplate(html, blockPart(name)));
    if (scope.including.includes(name)) return;
    const given = (hash?.pairs ?? []).map(({ key, value }) => [key, this.#expression(value, scope, false)] as const);
    this.program(this.#blocks.get(name), {
      contexts: [params[0] ? this.#expression(params[0], scope, false) : scope.contexts[0]],
      names: new Map(),
      fields: new Map([...(params[0] ? [] : scope.fields), ...given]),
      isCertain: scope.isCertain,
      including: [...scope.including, name],
    });
  }

  program(program: hbs.AST.Program | undefined, scope: Scope): void {
    for (const node of program?.body ?? []) {
      const { params, program: body } = node as hbs.AST.DecoratorBlock;
      if (node.type === "DecoratorBlock" && params[0]) this.#blocks.set(nameOf(params[0]), body);
    }
    for (const node of program?.body ?? []) {
      if (++this.#statements > MAX_STATEMENTS) return;
      if (node.type === "BlockStatement") this.#block(node as hbs.AST.BlockStatement, scope);
      else if (node.type.startsWith("Partial")) this.#partial(node as hbs.AST.PartialBlockStatement, scope);
      else if (node.type === "MustacheStatement") {
        const mustache = node as hbs.AST.MustacheStatement;
        if (hasArguments(mustache)) this.#call(mustache, scope, true);
        else
          this.#expression(mustache.path.type === "SubExpression" ? mustache.path : asPath(mustache.path), scope, true);
      }
    }
  }
}

export interface TemplateTexts {
  /** By the name that errors give them: "body", "header" and so on. */
  parts: Record<string, string | undefined>;
  components: Record<string, string>;
}

/** Checks the texts as a fill would, and gives the data that they use. */
export function readVariables({ parts, components }: TemplateTexts): Variable[] {
  const reader = new Reader(components);
  for (const [part, source] of Object.entries(parts)) {
    if (!source) continue;
    compileBlocks(source, part, components);
    const scope = { contexts: [[]], names: new Map(), fields: new Map(), isCertain: true, including: [] };
    reader.program(parseTemplate(source, part), scope);
  }
  return [...new Map(reader.variables.map((variable) => [JSON.stringify(variable), variable])).values()];
}
