import { expect, test } from "vitest";
import { startGalley, textOf } from "../support/galley.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

test("a template with components prints, and no later change reaches its document", async () => {
  await galley.client.listTools();
  const header = await galley.ok("create_component", { name: "Top", type: "header", html: "<p>Head {{name}}</p>" });
  const block = await galley.ok("create_component", { name: "Thanks", type: "block", html: "<p>Thanks {{name}}</p>" });
  const template = await galley.ok("create_template", {
    name: "Café note",
    html: `<p>First</p><pdf4-block id="${block.id}"></pdf4-block>`,
    header_component_id: header.id,
    pdf_format: { preset: "a5" },
  });
  expect(template).toMatchObject({ slug: "cafe-note", version: 1, variables: ["name"] });
  const first = await galley.print({ template_id: "cafe-note", data: { name: "<Ltd>" } });
  for (const text of ["Head <Ltd>", "First", "Thanks <Ltd>"]) expect(first.text).toContain(text);
  expect(first.summary.format.preset).toBe("a5");

  await galley.ok("update_component", { component_id: block.id, html: "<p>Regards</p>" });
  await galley.ok("update_template", { template_id: template.id, edits: [{ find: "First", replace: "Second" }] });
  const deleted = await galley.call("delete_component", { component_id: header.id });
  expect(textOf(deleted)).toContain(`no header: "Café note" (${template.id})`);
  expect((await galley.print({ template_id: template.id, data: {} })).text).toMatch(/^Second\s+Regards$/);

  const earlier = await galley.ok("get_template", { template_id: template.id, version: 1 });
  expect(earlier).toMatchObject({ version: 1, html: expect.stringContaining("First"), header_component_id: header.id });
  expect((await galley.ok("get_component", { component_id: "Thanks", version: 1 })).html).toContain("Thanks");

  await galley.ok("delete_template", { template_id: "cafe-note" });
  await galley.ok("delete_component", { component_id: block.id });
  expect(await galley.refused("get_template", { template_id: template.id })).toContain("[not_found]");
  const again = await galley.print({ document_id: first.id, data: { name: "Other" } });
  for (const text of ["Head Other", "First", "Thanks Other"]) expect(again.text).toContain(text);
});

test("a block in use cannot be deleted, renamed or given another type", async () => {
  const { id } = await galley.ok("create_component", { name: "bank", type: "block", html: "IBAN" });
  const user = await galley.ok("create_template", { name: "Reminder", html: "{{> bank}}" });
  expect((await galley.ok("get_component", { component_id: id })).used_by).toEqual([user.id]);
  expect(await galley.refused("delete_component", { component_id: id })).toContain(user.id);
  expect(await galley.refused("update_component", { component_id: id, name: "other" })).toContain(user.id);
  expect(await galley.refused("update_component", { component_id: id, type: "footer" })).toContain(user.id);
  expect(await galley.refused("create_component", { name: "bank", type: "block" })).toContain("[conflict]");
  expect((await galley.print({ html: "<p>{{> bank}}</p>", data: {} })).text).toBe("IBAN");
  expect((await galley.ok("list_components", { type: "block" })).components).toMatchObject([{ id, name: "bank" }]);
});

test.each([
  [{ html: "\n{{#if a}}{{/each}}" }, "body, line 2"],
  [{ html: "{{> nowhere}}" }, 'no block "nowhere"'],
  [{ footer_component_id: "comp_none" }, "footer_component_id"],
  [{ data_schema: { properties: { a: { type: "text" } } } }, "data_schema.properties.a.type"],
  [{ pdf_format: { width: "100mm" } }, "both width and height"],
])("%j is not saved", async (fields, message) => {
  expect(await galley.refused("create_template", { name: "Bad", html: "a", ...fields })).toContain(message);
  expect(await galley.refused("get_template", { template_id: "bad" })).toContain("[not_found]");
});

test("the schema comes from the sample and the variables, unless one is given", async () => {
  const html = `{{to.name}} {{formatDate due}} {{#if paid}}{{note}}{{/if}}
    {{#each items as |item|}}{{item.name}} {{formatCurrency price "EUR"}}{{/each}}`;
  const { id } = await galley.ok("create_template", { name: "Order", html, sample_data: { items: [{ count: 1 }] } });
  const item = {
    count: { type: "number" },
    name: { type: "string" },
    price: { type: ["string", "number"], format: "decimal" },
  };
  expect((await galley.ok("get_template", { template_id: id })).data_schema).toEqual({
    type: "object",
    required: ["to", "due", "items"],
    properties: {
      to: { type: "object", required: ["name"], properties: { name: { type: "string" } } },
      due: { type: "string", format: "date" },
      paid: { type: "boolean" },
      note: { type: "string" },
      items: { type: "array", items: { type: "object", required: ["name", "price"], properties: item } },
    },
  });
  const stated = { type: "object", properties: { due: { type: "string", title: "Due on" } } };
  await galley.ok("update_template", { template_id: id, data_schema: stated });
  expect(textOf(await galley.call("get_template", { template_id: id }))).toContain(JSON.stringify(stated));
});

test("a saved format merges by field, and a built-in keeps one too", async () => {
  const save = async (pdf_format) =>
    (await galley.ok("update_template", { template_id: "letter", pdf_format })).pdf_format;
  await save({ width: "100mm", height: "150mm", margins: { top: "5mm", left: "6mm" } });
  expect(await save({ height: "200mm", margins: { top: null } })).toEqual({
    preset: "custom",
    width: "100mm",
    height: "200mm",
    margins: { left: "6mm" },
  });
  expect(await save({ preset: "legal", margins: null })).toEqual({ preset: "legal" });
  expect((await galley.ok("preview_template", { template_id: "letter" })).format.preset).toBe("legal");
  expect((await galley.ok("get_template", { template_id: "letter", version: 1 })).pdf_format).toEqual({});
  expect(await save(null)).toEqual({});
  expect(await galley.refused("update_template", { template_id: "letter", html: "a" })).toContain("from_template_id");
  expect(await galley.refused("delete_template", { template_id: "letter" })).toContain("[forbidden]");
});

test("a copy of each built-in prints as it does, totals included", async () => {
  for (const id of (await galley.ok("get_info")).built_in_templates) {
    const { name, sample_data: data } = await galley.ok("get_template", { template_id: id, with_html: false });
    const copy = await galley.ok("create_template", { name, from_template_id: id });
    expect(copy).toMatchObject({ kind: id, built_in: false, slug: `${id}-2` });
    const [original, copied] = await Promise.all(
      [id, copy.id].map((template_id) => galley.print({ template_id, data })),
    );
    expect(JSON.stringify(copied.pages)).toBe(JSON.stringify(original.pages));
    expect(copied.summary.totals).toEqual(original.summary.totals);
  }
});

test("the list pages through built-ins and saved templates", async () => {
  const { templates } = await galley.ok("list_templates");
  const paged = [];
  for (let page = { has_more: true }; page.has_more; paged.push(...page.templates)) {
    page = await galley.ok("list_templates", { limit: 3, cursor: page.next_cursor });
  }
  expect(paged).toEqual(templates);
  expect(templates[0]).toMatchObject({ id: "invoice", built_in: true });
});

test("two processes lose no change and share no slug", async () => {
  const other = await startGalley({ dataDir: galley.dataDir });
  try {
    const made = await Promise.all(
      [galley, other, galley].map(({ ok }) => ok("create_template", { name: "Twin", html: "a" })),
    );
    expect(made.map(({ slug }) => slug).sort()).toEqual(["twin", "twin-2", "twin-3"]);
    await Promise.all([
      galley.ok("update_template", { template_id: "twin", html: "b" }),
      other.ok("update_template", { template_id: "twin", name: "Renamed" }),
    ]);
    expect(await other.ok("get_template", { template_id: "twin" })).toMatchObject({
      html: "b",
      name: "Renamed",
      version: 3,
    });
    expect(await other.refused("update_template", { template_id: "twin", html: "c", base_version: 2 })).toContain(
      "[conflict]",
    );
  } finally {
    await other.close();
  }
});

test("the log has each render's outcome and none of its content", async () => {
  const { id } = await galley.ok("create_template", { name: "Logged", html: "{{formatNumber n}}" });
  const made = await galley.ok("render_pdf", { template_id: "logged", data: { n: 1 } });
  await galley.refused("render_pdf", { template_id: "logged", data: { n: "confidential" } });
  const log = await galley.call("list_logs", { template_id: "logged" });
  expect(log.structuredContent.data).toMatchObject([
    { status: "error", error: "invalid_input", template_id: id, template_name: "Logged" },
    { status: "success", document_id: made.document_id, size_bytes: made.size_bytes, error: null },
  ]);
  expect(JSON.stringify(log)).not.toContain("confidential");
  const { next_cursor: cursor } = await galley.ok("list_logs", { limit: 1 });
  expect((await galley.ok("list_logs", { limit: 1, cursor })).data).toMatchObject([{ document_id: made.document_id }]);
  expect((await galley.ok("list_logs", { status: "error", from: "2020-01-01" })).data).toHaveLength(1);
  expect((await galley.ok("list_logs", { to: "2020-01-01" })).data).toEqual([]);
});

test("an amount keeps its sign and order in right-to-left text", async () => {
  const html = '<p dir="rtl">المبلغ {{formatCurrency -1234.5 "USD"}}</p>';
  const { text, summary } = await galley.print({ html, data: {} });
  expect(text).toContain("-$1,234.50");
  expect(summary.findings).toEqual([]);
});
