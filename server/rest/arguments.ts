// A route's arguments, gathered from the path, the query, a header and the body.
import { unescape as percentDecoded } from "node:querystring";
import type { Context } from "hono";
import type { z } from "zod";
import { GalleyError, invalid } from "../../shared/errors.ts";
import { quote, quoteAll } from "../../shared/wording.ts";
import { isBatchId } from "../batch/lookup.ts";
import { isFileId } from "../files/files.ts";
import { isDocumentId } from "../opening/references.ts";
import type { Body } from "./body.ts";
import { missing } from "./errors.ts";
import { type Arguments, pathArguments, type RouteFacts } from "./route.ts";

export const PASSWORD_HEADER = "Galley-Password";

/** Some tools take any kind of id, or a URL, in one argument. A path names one kind. */
const IDS: Record<string, (text: string) => boolean> = {
  document_id: isDocumentId,
  file_id: isFileId,
  batch_id: isBatchId,
};

function fieldOf({ input }: RouteFacts, name: string): z.ZodType | undefined {
  return Object.hasOwn(input.shape, name) ? input.shape[name] : undefined;
}

/** Text stays text where the argument takes it. Numbers, booleans, lists and objects are written as JSON. */
function fromText(field: z.ZodType | undefined, text: string): unknown {
  const issues = field?.safeParse(text).error?.issues;
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return text;
  }
  const wantsOther = issues?.some(({ code }) => code === "invalid_type" || code === "invalid_union");
  return wantsOther || (Array.isArray(json) && field?.safeParse(json).success) ? json : text;
}

export function gatherArguments({ req }: Context, route: RouteFacts, body: Body): Arguments {
  const inPath = Object.entries<string>(req.param());
  for (const [name, id] of inPath) {
    if (IDS[name]?.(id) === false) throw new GalleyError("not_found", `${quote(id)} is not a ${name}.`);
  }
  const query = new URL(req.url).searchParams;
  if (query.has("password")) {
    throw invalid(`password: addresses end up in logs, so send it in the ${PASSWORD_HEADER} header.`);
  }
  const password = fieldOf(route, "password") && req.header(PASSWORD_HEADER);
  const texts = [...inPath, ...query, ...(body.fields ?? [])].filter(([, text]) => text !== "");
  const entries = [
    ...texts.map(([name, text]) => [name, fromText(fieldOf(route, name), text)] as const),
    ...(password ? [["password", percentDecoded(password)] as const] : []),
    // Many clients write null for what is not set.
    ...Object.entries(body.json ?? {}).filter(
      ([name, value]) => value !== null || (fieldOf(route, name)?.safeParse(null).success ?? true),
    ),
  ];
  const input = new Map<string, unknown>();
  for (const [name, value] of entries) {
    if (input.has(name) && input.get(name) !== value) throw invalid(`${quote(name)} has two values. Give it once.`);
    input.set(name, value);
  }
  return Object.fromEntries(input);
}

/** A route may take fewer arguments than its tool, so the tool's own check is not enough. */
export function assertNames(route: RouteFacts, input: Arguments): void {
  const names = Object.keys(route.input.shape).filter((name) => !pathArguments(route).includes(name));
  const unknown = Object.keys(input).filter((name) => !fieldOf(route, name));
  if (unknown.length > 0) {
    const valid = names.length > 0 ? `Valid names: ${names.join(", ")}.` : "This route takes none.";
    throw invalid(`Unknown argument ${quoteAll(unknown, 5)}. ${valid}`);
  }
  const absent = names.filter((name) => !(name in input) && !fieldOf(route, name)?.safeParse(undefined).success);
  if (absent.length > 0) throw missing(`Give ${absent.join(" and ")}.`);
}
