// Handlebars parses and runs a template. In between, every expression is rewritten into a call of Galley's own.
import Handlebars from "handlebars";
import { LRUCache } from "lru-cache";
import { LIMITS } from "../../../shared/limits.ts";
import { quote } from "../../../shared/wording.ts";
import { HELPERS } from "../helpers/index.ts";
import { blockPart, faultAt } from "./block-tags.ts";
import { parseTemplate } from "./parse.ts";

type Expression = hbs.AST.Expression;
type Path = hbs.AST.PathExpression;
export type Call = Pick<hbs.AST.MustacheStatement, "path" | "params" | "hash" | "loc">;

export interface Compiled {
  run: Handlebars.TemplateDelegate;
  /** The blocks that it includes and does not define itself, each with its first line. */
  blocks: Map<string, number>;
  /** The blocks that it defines with `{{#*inline}}`. */
  inlineBlocks: Set<string>;
}

const BLOCK_HELPERS = ["if", "unless", "each", "with"];
const VARIABLES = ["root", "index", "key", "first", "last", "today", "partial-block"];

function pathNode(parts: string[], loc: hbs.AST.SourceLocation, rest?: Partial<Path>): Path {
  return { type: "PathExpression", data: false, depth: 0, parts, original: parts[0] ?? "this", loc, ...rest };
}

function textNode(value: string, loc: hbs.AST.SourceLocation): hbs.AST.StringLiteral {
  return { type: "StringLiteral", value, original: value, loc };
}

function callNode(name: string, params: Expression[], { loc, hash }: Pick<Call, "loc"> & Partial<Call>): Expression {
  return { type: "SubExpression", path: pathNode([name], loc), params, hash, loc } as hbs.AST.SubExpression;
}

export function nameOf(node: Expression): string {
  return String((node as Path).original);
}

export function hasArguments({ params, hash }: Call): boolean {
  return params.length > 0 || hash !== undefined;
}

/** Handlebars reads a literal in first place as a field's name. */
export function asPath(node: Expression): Path {
  return node.type === "PathExpression" ? (node as Path) : pathNode([nameOf(node)], node.loc);
}

/** Whether a path starts with a plain name, which may be one that `as |item|` gave. */
export function startsWithName({ data, depth, original }: Path): boolean {
  return !data && depth === 0 && !/^(\.|this\b)/.test(original);
}

class Rewriter {
  readonly blocks = new Map<string, number>();
  readonly inlineBlocks = new Set<string>();
  readonly #part: string;

  constructor(part: string) {
    this.#part = part;
  }

  #refuse({ loc }: Pick<Call, "loc">, message: string): never {
    throw faultAt(this.#part, loc.start.line, message);
  }

  #path(path: Path, names: string[]): Expression {
    const { data, depth, parts, loc } = path;
    const [first = ""] = parts;
    if (data && !VARIABLES.includes(first)) {
      this.#refuse(path, `${quote(path.original)} is unknown. There are @${VARIABLES.join(", @")}`);
    }
    const isNamed = data || (startsWithName(path) && names.includes(first));
    const start = pathNode(isNamed ? [first] : [], loc, { data, depth });
    const keys = parts.slice(isNamed ? 1 : 0).map((key) => textNode(key, loc));
    if (data && first !== "root") return callNode("$variable", [start, textNode(`@${first}`, loc)], { loc });
    return callNode("$get", [start, ...keys], { loc });
  }

  #arguments(call: Call, names: string[]): Expression[] {
    for (const pair of call.hash?.pairs ?? []) pair.value = this.#expression(pair.value, names);
    return call.params.map((param) => this.#expression(param, names));
  }

  #helper(call: Call, names: string[]): Expression {
    const name = nameOf(call.path);
    const helper = HELPERS.get(name);
    if (!helper) {
      const known = BLOCK_HELPERS.includes(name) ? `Write {{#${name} …}}` : `Use ${[...HELPERS.keys()].join(", ")}`;
      this.#refuse(call, `there is no helper ${quote(name)}. ${known}`);
    }
    const wanted = helper.usage.split(" ");
    const least = wanted.filter((argument) => !argument.startsWith("[")).length;
    if (call.params.length < least || (call.params.length > wanted.length && !helper.usage.endsWith("…"))) {
      this.#refuse(call, `write {{${name} ${helper.usage}}}`);
    }
    const stray = call.hash?.pairs.find(({ key }) => !helper.options?.includes(key));
    if (stray) {
      this.#refuse(call, `${name} has no option ${quote(stray.key)}. It has ${helper.options?.join(", ") ?? "none"}`);
    }
    const written = call.params.map((param) => (param.type === "PathExpression" ? nameOf(param) : "")).join("\n");
    const about = [name, written].map((text) => textNode(text, call.loc));
    return callNode("$call", [...about, ...this.#arguments(call, names)], call);
  }

  #expression(node: Expression, names: string[]): Expression {
    if (node.type === "SubExpression") return this.#helper(node as hbs.AST.SubExpression, names);
    if (node.type === "PathExpression") return this.#path(node as Path, names);
    return /^(Null|Undefined)/.test(node.type) ? callNode("$variable", [node, textNode("null", node.loc)], node) : node;
  }

  /** Without arguments a name is data, so that fields may be called "lines" or "percent". */
  #value(call: Call, names: string[]): Expression {
    if (call.path.type === "SubExpression") return this.#expression(call.path, names);
    return hasArguments(call) ? this.#helper(call, names) : this.#path(asPath(call.path), names);
  }

  #block(block: hbs.AST.BlockStatement, names: string[]): void {
    const name = nameOf(block.path);
    if (BLOCK_HELPERS.includes(name)) {
      if (block.params.length !== 1) this.#refuse(block, `#${name} takes one value. Compare with (eq a b) or (gt a b)`);
      Object.assign(block, { path: pathNode([`$${name}`], block.loc), params: this.#arguments(block, names) });
    } else {
      const path = pathNode([hasArguments(block) ? "$if" : "$section"], block.loc);
      Object.assign(block, { path, params: [this.#value(block, names)], hash: undefined });
    }
    this.program(block.program, names);
    this.program(block.inverse, names);
  }

  #partial(partial: hbs.AST.PartialStatement | hbs.AST.PartialBlockStatement, names: string[]): void {
    if (partial.name.type === "SubExpression") this.#refuse(partial, "write a block's name out, and choose with #if");
    if (partial.params.length > 1) this.#refuse(partial, 'write {{> name}}, or {{> "a name with spaces"}}');
    const name = nameOf(partial.name);
    if (name !== "@partial-block" && !this.blocks.has(name)) this.blocks.set(name, partial.loc.start.line);
    partial.params = this.#arguments({ ...partial, path: partial.name }, names);
    if ("program" in partial) this.program(partial.program, names);
  }

  #statement(node: hbs.AST.Statement, names: string[]): void {
    if (node.type === "MustacheStatement") {
      const mustache = node as hbs.AST.MustacheStatement;
      const params = [this.#value(mustache, names), textNode(nameOf(mustache.path), node.loc)];
      const path = pathNode([mustache.escaped ? "$print" : "$markup"], node.loc);
      Object.assign(mustache, { path, params, hash: undefined, escaped: false });
    } else if (node.type === "BlockStatement") {
      this.#block(node as hbs.AST.BlockStatement, names);
    } else if (node.type.startsWith("Partial")) {
      this.#partial(node as hbs.AST.PartialStatement, names);
    } else if (node.type.startsWith("Decorator")) {
      const { path, params, program, hash } = node as hbs.AST.DecoratorBlock;
      const [name, ...others] = params;
      if (!program || nameOf(path) !== "inline" || name?.type !== "StringLiteral" || others.length > 0 || hash) {
        this.#refuse(node, 'the only decorator is {{#*inline "name"}}');
      }
      this.inlineBlocks.add(nameOf(name));
      this.program(program, []);
      // Each use counts as a step, also where the block only includes others.
      const step = { ...callNode("$step", [], node), type: "MustacheStatement", escaped: false, strip: {} };
      program.body.push(step);
    }
  }

  program(program: hbs.AST.Program | undefined, outerNames: string[]): void {
    const names = [...outerNames, ...(program?.blockParams ?? [])];
    for (const statement of program?.body ?? []) this.#statement(statement, names);
  }
}

const handlebars = Handlebars.create();

const cache = new LRUCache<string, Compiled>({
  max: 300,
  maxSize: 2 * LIMITS.sourceCharacters,
  sizeCalculation: (_compiled, key) => key.length,
});

/** Throws a GalleyError with the line for bad syntax, an unknown helper or wrong arguments. */
export function compileTemplate(source: string, part: string): Compiled {
  const key = `${part}\n${source}`;
  const known = cache.get(key);
  if (known) return known;

  const program = parseTemplate(source, part);
  const rewriter = new Rewriter(part);
  rewriter.program(program, []);
  const { blocks, inlineBlocks } = rewriter;
  for (const name of inlineBlocks) blocks.delete(name);
  const compiled = { run: handlebars.compile(program, { preventIndent: true }), blocks, inlineBlocks };
  cache.set(key, compiled);
  return compiled;
}

/** A block, with the first place that includes it. */
export interface Included {
  run: Compiled["run"];
  part: string;
  line: number;
}

/** Every block that a text reaches. All are checked, so a fault in a branch that is not taken is reported too. */
export function compileBlocks(source: string, part: string, components: Record<string, string>): Map<string, Included> {
  const found = new Map<string, Included>();
  const texts = [{ source, part, inline: [] as string[] }];
  for (const { source, part, inline } of texts) {
    const { blocks, inlineBlocks } = compileTemplate(source, part);
    for (const [name, line] of blocks) {
      if (found.has(name) || inline.includes(name)) continue;
      const html = Object.hasOwn(components, name) ? components[name] : undefined;
      if (html === undefined)
        throw faultAt(part, line, `there is no ${blockPart(name)}. list_components shows the blocks`);
      found.set(name, { run: compileTemplate(html, blockPart(name)).run, part, line });
      texts.push({ source: html, part: blockPart(name), inline: [...inline, ...inlineBlocks] });
    }
  }
  return found;
}
