// The OpenAPI 3.1 file, made from the routes and the schemas that check their arguments.
import { z } from "zod";
import { fieldsOf, type JsonSchema } from "../mcp/listed-schema.ts";
import { VERSION } from "../package-files.ts";
import { PASSWORD_HEADER } from "./arguments.ts";
import { errorSchema } from "./errors.ts";
import { BASE_PATH, type OpenRoute, pathArguments, type Route, type RouteFacts, takesBody } from "./route.ts";

const TEXT = { type: "string" };
const BYTES = { type: "string", format: "binary" };

const FAILURES = {
  400: ["BadRequest", "An argument is missing or wrong. The message names it"],
  401: ["Unauthorized", "The key is missing, wrong or revoked"],
  403: ["Forbidden", "The key's scope does not reach this, or the link has expired"],
  404: ["NotFound", "There is no such thing in this workspace"],
  429: ["RateLimited", "The workspace is at a limit. Retry-After says how many seconds to wait"],
  default: ["Failure", "Any other failure"],
} as const;

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value)]));
}

function jsonSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    override: ({ jsonSchema: part }) => {
      // A client that was generated from this file must accept a later release's answers.
      if (io === "output" && part.additionalProperties === false) delete part.additionalProperties;
      if (part.maximum === Number.MAX_SAFE_INTEGER) delete part.maximum;
      if (part.minimum === Number.MIN_SAFE_INTEGER) delete part.minimum;
    },
  });
  return rest;
}

/** Gives each answer that several routes share one name, so that a generated client has one type for it. */
class Schemas {
  readonly named: Record<string, JsonSchema> = {};
  readonly #names = new Map<z.ZodType, string>();

  refer(schema: z.ZodType, fallbackName: string): object {
    if (schema instanceof z.ZodArray)
      return { type: "array", items: this.refer(schema.element as z.ZodType, fallbackName) };
    const name = this.#names.get(schema) ?? schema.meta()?.title ?? fallbackName;
    this.#names.set(schema, name);
    this.named[name] ??= jsonSchema(schema, "output");
    return { $ref: `#/components/schemas/${name}` };
  }
}

function only(input: JsonSchema, isKept: (name: string) => boolean): JsonSchema {
  const properties = Object.fromEntries(fieldsOf(input).filter(([name]) => isKept(name)));
  return { ...input, properties, required: input.required?.filter(isKept) ?? [], additionalProperties: false };
}

function parameters(route: RouteFacts, input: JsonSchema): object[] {
  const inPath = pathArguments(route);
  const fields = fieldsOf(input).flatMap(([name, { description, ...schema }]): object[] => {
    if (inPath.includes(name)) return [{ name, in: "path", required: true, schema: TEXT }];
    if (takesBody(route) && !(route.takesUpload && name === "filename")) return [];
    if (name === "password") return [];
    return [{ name, in: "query", required: input.required?.includes(name), description, schema }];
  });
  const headers = {
    ...route.requestHeaders,
    ...(route.servesRanges && { Range: "One range of bytes" }),
    ...(input.properties?.password && { [PASSWORD_HEADER]: "The PDF's password, percent-encoded" }),
  };
  return [
    ...fields,
    ...Object.entries(headers).map(([name, description]) => ({ name, in: "header", description, schema: TEXT })),
  ];
}

function requestBody(route: RouteFacts, input: JsonSchema): object | undefined {
  const schema = only(input, (name) => !pathArguments(route).includes(name));
  if (!takesBody(route) || fieldsOf(schema).length === 0) return undefined;
  const uploads = route.takesUpload && {
    "multipart/form-data": { schema: { ...schema, properties: { ...schema.properties, file: BYTES } } },
    "application/octet-stream": { schema: BYTES },
  };
  return { required: true, content: { "application/json": { schema }, ...uploads } };
}

function responses(route: RouteFacts, schemas: Schemas): object {
  const { name, status = 200, output, file, servesRanges, responseHeaders } = route;
  const resultName = `${name.charAt(0).toUpperCase()}${name.slice(1)}Result`;
  const success = {
    description: status === 201 ? "Created" : "Done",
    headers: responseHeaders && mapValues(responseHeaders, (description) => ({ description, schema: TEXT })),
    content: {
      ...(file && { [file]: { schema: BYTES } }),
      ...(output && { "application/json": { schema: schemas.refer(output, resultName) } }),
    },
  };
  return {
    [status]: success,
    ...(servesRanges && {
      206: { ...success, description: "The range that was asked for" },
      416: { description: "The range lies outside the file" },
    }),
    ...mapValues(FAILURES, ([failure]) => ({ $ref: `#/components/responses/${failure}` })),
  };
}

export function describeApi(routes: (Route | OpenRoute)[]): object {
  const schemas = new Schemas();
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const input = jsonSchema(route.input, "input");
    const path = BASE_PATH + route.path.replace(/:(\w+)/g, "{$1}");
    const operation = {
      operationId: route.name,
      summary: route.summary,
      tags: [/\w+/.exec(route.path)?.[0]],
      ...(!route.tool && { security: [] }),
      parameters: parameters(route, input),
      requestBody: requestBody(route, input),
      responses: responses(route, schemas),
    };
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operation };
  }
  const content = { "application/json": { schema: schemas.refer(errorSchema, "ApiError") } };
  return {
    openapi: "3.1.0",
    info: { title: "Galley", version: VERSION, description: "Renders, stores and edits PDFs." },
    servers: [{ url: "/" }],
    security: [{ bearerAuth: [] }],
    paths,
    components: {
      securitySchemes: { bearerAuth: { type: "http", scheme: "bearer", description: "A key from `galley keys`" } },
      schemas: schemas.named,
      responses: Object.fromEntries(
        Object.values(FAILURES).map(([name, description]) => [name, { description, content }]),
      ),
    },
  };
}
