import { readFileSync } from "node:fs";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { describe, expect, test } from "vitest";
import { listTools } from "../../server/mcp/catalog.ts";
import { toolReference } from "../../server/mcp/reference.ts";
import { sharedGalley } from "../support/shared-galley.ts";
import { fill } from "./fill.ts";

test("docs/tools.md is what `npm run docs` writes", () => {
  expect(readFileSync(new URL("../../docs/tools.md", import.meta.url), "utf8")).toBe(toolReference());
});

test("the model's tool list is under 32 KB", () => {
  expect(Buffer.byteLength(JSON.stringify(listTools(false)))).toBeLessThan(32_000);
});

test.each([
  ["render_pdf", { format: { preset: null, margins: null, line_height: 1.2, scale: 0.1 }, header_html: null }, true],
  ["render_pdf", { format: { preset: "a4", margins: { top: null, left: "1mm" }, line_height: "2em" } }, true],
  ["preview_template", { format: { margins: { top: "1mm" } }, pages: [1, 2] }, true],
  ["preview_template", { pages: "1-2" }, true],
  ["update_template", { template_id: "a", pdf_format: null, edits: [{ find: "a", replace: "" }] }, true],
  ["render_pdf", { format: { preset: "a9" } }, false],
  ["get_template", { id: "a" }, false],
])("the listed schema of %s takes %j: %s", (name, input, isValid) => {
  const { inputSchema } = listTools(false).find((tool) => tool.name === name);
  expect(new AjvJsonSchemaValidator().getValidator(inputSchema)(input).valid).toBe(isValid);
});

describe.each([
  { transport: "stdio", era: "v1" },
  { transport: "http", era: "modern" },
] as const)("a $era client over $transport", (options) => {
  const galley = sharedGalley(options);
  const read = async (uri: string) => (await galley.client.readResource({ uri })).contents[0].text;

  test("reads the guides, and each template's schema and sample", async () => {
    const { id } = await galley.ok("create_template", { name: "Счёт", html: "{{a}}", sample_data: { a: "x" } });
    const uris = (await galley.client.listResources()).resources.map(({ uri }) => uri);
    expect(uris).toEqual(expect.arrayContaining(["galley://templates/invoice", `galley://templates/${id}`]));
    for (const guide of ["handlebars-helpers", "format", "writing-for-print"]) {
      expect(uris).toContain(`galley://docs/${guide}`);
      expect(await read(`galley://docs/${guide}`)).toBe((await galley.ok("get_info", { guide })).guide);
    }
    expect(JSON.parse(await read("galley://templates/счёт"))).toMatchObject({
      sample_data: { a: "x" },
      data_schema: { properties: { a: { type: "string" } } },
    });
    await expect(read("galley://templates/none")).rejects.toThrow("there is no template");
  });

  test("finds examples in the guides that work", async () => {
    const guides = (await read("galley://docs/handlebars-helpers")) + (await read("galley://docs/writing-for-print"));
    const examples = [...guides.matchAll(/```html\n(.*?)```/gs)].map(([, html]) => html).join("");
    const rows = [{ name: "Lamp", quantity: 3, price: "0.1", amount: 7 }];
    const data = { number: 1, customer: { name: "A" }, date: "2027-01-01", currency: "USD", items: rows, rows };
    expect(await fill(examples, data)).toMatch(/\$0\.30.*data-carry="\$7\.00"/s);
  });

  test("gets prompts that name only tools that exist", async () => {
    const { prompts } = await galley.client.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual(["generate-invoice", "create-template", "review-document"]);
    const tools = (await galley.client.listTools()).tools.map(({ name }) => name);
    for (const { name } of prompts) {
      const { text } = (await galley.client.getPrompt({ name })).messages[0].content;
      expect(tools).toEqual(
        expect.arrayContaining(text.match(/\b(get|list|create|update|read|render|preview|finalize)_\w+/g)),
      );
    }
    const filled = await galley.client.getPrompt({
      name: "generate-invoice",
      arguments: { customer: "Example Buyer Ltd" },
    });
    expect(filled.messages[0].content.text).toContain('customer: "Example Buyer Ltd"');
  });
});
