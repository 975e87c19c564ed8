// The OpenAPI file and the manual say what the server does.
import { execFile } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, onTestFinished, test } from "vitest";
import { OPEN_ROUTES, ROUTES } from "../../server/rest/table.ts";
import { renderInput } from "../../shared/tools/documents.ts";
import { ORDERS } from "../batch/samples.ts";
import { temporaryFolder } from "../support/galley.ts";
import { invoiceCall } from "../support/invoices.ts";
import { pdfText } from "../support/pdf.ts";
import { sharedApi } from "./client.ts";

const api = sharedApi();
const manual = readFileSync(new URL("../../docs/rest.md", import.meta.url), "utf8");

test("the file is valid OpenAPI 3.1, and has each route once", async () => {
  const spec = await api.ok("GET", "/openapi.json");
  const validator = new Validator();
  expect(await validator.validate(spec)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  const operations = Object.values(spec.paths).flatMap(Object.values);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(ROUTES.length + OPEN_ROUTES.length);
  for (const [path, methods] of Object.entries(spec.paths)) {
    for (const { parameters } of Object.values(methods)) {
      const inPath = parameters.filter((parameter) => parameter.in === "path").map(({ name }) => `{${name}}`);
      expect(inPath).toEqual(path.match(/\{\w+\}/g) ?? []);
    }
  }
});

test("a render's body is described with all of the tool's arguments", () => {
  const { requestBody } = api.operationOf("POST", new URL("/api/v1/render", api.server.origin));
  const { schema } = requestBody.content["application/json"];
  expect(Object.keys(schema.properties).sort()).toEqual(Object.keys(renderInput.shape).sort());
  api.expectValid(schema, { ...invoiceCall(), format: { preset: "letter", margins: { top: "1in" } } });
  expect(() => api.expectValid(schema, { format: { preset: "huge" } })).toThrow();
});

test("the manual lists every route", () => {
  const rows = manual.split("\n").filter((line) => line.startsWith("| `/"));
  const listed = rows.flatMap((row) => {
    const [, paths, methods] = row.split("|");
    return paths.match(/\/[^`]+/g).flatMap((path) => methods.match(/[A-Z]+/g).map((method) => `${method} ${path}`));
  });
  const served = [...ROUTES, ...OPEN_ROUTES].map(({ method, path }) => `${method} ${path.replace(/:\w+/g, "{id}")}`);
  expect(listed.sort()).toEqual(served.sort());
});

test("the manual's examples run, in order", async () => {
  const cwd = temporaryFolder();
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "orders.csv"), ORDERS);
  const script = [...manual.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block).join("\n");
  const env = { ...process.env, GALLEY: api.server.origin, KEY: api.key, no_proxy: "*" };
  await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], { cwd, env });

  const textOf = (name: string) => pdfText(readFileSync(join(cwd, name)));
  expect(textOf("hello.pdf")).toBe("Hello Example Ltd");
  expect(textOf("invoice.pdf")).toMatch(/INV-\d{4}-0001.*121\.00/);
  const { documents } = await api.ok("GET", "/documents");
  expect(documents).toHaveLength(6);
  expect(documents.filter((document) => document.finalized_at)).toHaveLength(1);
});
