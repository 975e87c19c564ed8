// What a REST route declares. The server and the OpenAPI file are both made from these.
import type { Context } from "hono";
import { z } from "zod";
import type { Caller, Services } from "../documents/services.ts";
import type { NamedBytes } from "../fetch/file-source.ts";
import { findTool } from "../mcp/catalog.ts";
import type { Tool } from "../mcp/tool.ts";

export const BASE_PATH = "/api/v1";

export type Arguments = Record<string, unknown>;

export interface Call {
  services: Services;
  caller: Caller;
  context: Context;
  /** From the path, the query and the body. Their names are checked; the tool or `admitted` checks the values. */
  input: Arguments;
  upload: NamedBytes | undefined;
  /** Runs the route's tool. */
  invoke<Output = Arguments>(input: Arguments): Promise<Output>;
  /** For work that the tool does not do as it stands: it has the tool's scope and limits, and counts as one call. */
  admitted<Input extends z.ZodObject, Result>(
    schema: Input,
    run: (services: Services, caller: Caller, input: z.infer<Input>) => Promise<Result>,
  ): Promise<Result>;
}

export interface RouteFacts {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Below `BASE_PATH`. Each `:name` is an argument. */
  path: string;
  /** The OpenAPI operation id. */
  name: string;
  summary: string;
  input: z.ZodObject;
  /** The JSON that it answers. */
  output?: z.ZodType;
  /** The media type of the file that it answers. */
  file?: string;
  status?: 201;
  /** The body may be a file, raw or in a form. */
  takesUpload?: boolean;
  servesRanges?: boolean;
  /** Descriptions by name. */
  requestHeaders?: Record<string, string>;
  responseHeaders?: Record<string, string>;
}

export interface Route extends RouteFacts {
  /** The tool that decides its scope and limits. */
  tool: Tool;
  /** Rewrites what PDF4.dev takes, and the tool would not. */
  adapt?(input: Arguments): Arguments;
  /** Gives the JSON, or a whole response. */
  answer(call: Call): Promise<unknown>;
}

/** A route that needs no key. */
export interface OpenRoute extends RouteFacts {
  tool?: undefined;
  answer(call: Pick<Call, "services" | "context" | "input">): Promise<unknown>;
}

export function toolNamed(name: string): Tool {
  const tool = findTool(name);
  if (!tool) throw new Error(`There is no tool ${name}`);
  return tool;
}

type Declared = Omit<Route, "tool" | "input" | "answer"> & Partial<Pick<Route, "input" | "answer">>;

/** Unless it says otherwise, a route takes what its tool takes and answers what its tool answers. */
export function route(toolName: string, declared: Declared): Route {
  const tool = toolNamed(toolName);
  return {
    tool,
    input: tool.input,
    ...(!declared.file && { output: tool.output }),
    answer: ({ invoke, input }) => invoke(input),
    ...declared,
  };
}

/** A tool's arguments but these, so that any that it gains later are there too. */
export function argumentsOf(toolName: string, ...omitted: string[]): z.ZodObject {
  const fields = Object.entries(toolNamed(toolName).input.shape);
  return z.object(Object.fromEntries(fields.filter(([name]) => !omitted.includes(name))));
}

export function pathArguments({ path }: RouteFacts): string[] {
  return path.split("/").flatMap((part) => (part.startsWith(":") ? part.slice(1) : []));
}

export function takesBody({ method }: RouteFacts): boolean {
  return method !== "GET" && method !== "DELETE";
}
