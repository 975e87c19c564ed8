// A client for the REST API that holds every answer to the server's own OpenAPI file.
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { afterAll, beforeAll, expect } from "vitest";
import { type SignedIn, type SignedInOptions, startSignedIn } from "../support/signed-in.ts";

/** The file lets answers gain fields. Here a field that it does not name is a fault. */
function closed(_name: string, part) {
  const isOpen = part?.type === "object" && part.properties && part.additionalProperties === undefined;
  return isOpen ? { ...part, additionalProperties: false } : part;
}

export async function restClient(origin: string, key?: string) {
  const spec = JSON.parse(await (await fetch(`${origin}/api/v1/openapi.json`)).text(), closed);
  const ajv = addFormats(new Ajv2020({ strict: false, allErrors: true })).addSchema(spec.components, "components");
  const validators = new Map();

  function expectValid(schema, value) {
    const text = JSON.stringify(schema).replaceAll("#/components/", "components#/");
    if (!validators.has(text)) validators.set(text, ajv.compile(JSON.parse(text)));
    const validate = validators.get(text);
    validate(value);
    expect(validate.errors).toBeNull();
  }

  function operationOf(method: string, { pathname }: URL) {
    const path = Object.keys(spec.paths).find((it) =>
      new RegExp(`^${it.replace(/\{\w+\}/g, "[^/]+")}$`).test(pathname.replace(/\/$/, "")),
    );
    return spec.paths[path]?.[method.toLowerCase()];
  }

  /** A plain object is sent as JSON, and any other body as it is. */
  async function send(method: string, path: string, body?, headers = {}) {
    const url = new URL(path.startsWith("/") ? `${origin}/api/v1${path}` : path);
    const isJson = body?.constructor === Object;
    const response = await fetch(url, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      duplex: "half",
      headers: {
        ...(key && { authorization: `Bearer ${key}` }),
        ...(isJson && { "content-type": "application/json" }),
        ...headers,
      },
    } as RequestInit);
    const { status } = response;
    const bytes = Buffer.from(await response.arrayBuffer());
    const type = response.headers.get("content-type");
    const json = type === "application/json" && bytes.length > 0 ? JSON.parse(`${bytes}`) : undefined;
    const described = operationOf(method, url)?.responses[status];
    if (method !== "HEAD" && status !== 416) {
      const { content } = status < 400 ? described : spec.components.responses.Failure;
      expect(Object.keys(content), `${method} ${path}: ${status}`).toContain(type);
      if (json) expectValid(content[type].schema, json);
    }
    return { status, headers: response.headers, bytes, json };
  }

  return {
    send,
    expectValid,
    operationOf,
    /** The JSON of a request that must succeed. */
    async ok(method: string, path: string, body?, headers = {}) {
      const { status, json } = await send(method, path, body, headers);
      expect(status, json?.error?.message).toBeLessThan(300);
      return json;
    },
    /** The status and the error of a request that must fail. */
    async refused(method: string, path: string, body?, headers = {}) {
      const { status, json } = await send(method, path, body, headers);
      expect(status).toBeGreaterThanOrEqual(400);
      return { status, ...json.error };
    },
  };
}

export type RestClient = Awaited<ReturnType<typeof restClient>>;

/** One server with sign-in, and a full key, for the tests of a file. */
export function sharedApi(options: SignedInOptions = {}) {
  const api = {} as RestClient & { server: SignedIn; key: string; as(workspace, scope?): Promise<RestClient> };
  beforeAll(async () => {
    const server = await startSignedIn(options);
    const key = await server.createKey();
    const as = async (workspace, scope?) => restClient(server.origin, await server.createKey(workspace, scope));
    Object.assign(api, await restClient(server.origin, key), { server, key, as });
  });
  afterAll(() => api.server.close());
  return api;
}

export function formOf(name: string, content, fields = {}) {
  const form = new FormData();
  form.set("file", new File([content], name));
  for (const [field, value] of Object.entries<string>(fields)) form.set(field, value);
  return form;
}
