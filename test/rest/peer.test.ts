// What a program that was written for PDF4.dev relies on.
import { describe, expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { pdfText, readPdf } from "../support/pdf.ts";
import { sharedApi } from "./client.ts";

const api = sharedApi();
const greeting = { html: "<h1>Hello {{name}}</h1>", data: { name: "Zoë" } };

describe("render", () => {
  test("answers the PDF, with its facts in headers", async () => {
    const { status, headers, bytes } = await api.send("POST", "/render", { ...greeting, filename: "Grüße" });
    expect(status).toBe(200);
    expect(pdfText(bytes)).toBe("Hello Zoë");
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-type": "application/pdf",
      "content-length": `${bytes.length}`,
      "content-disposition": expect.stringMatching(/^inline; filename=/),
      "galley-revision": "1",
      "galley-page-count": "1",
      "galley-findings": "0",
    });
    expect((await api.ok("GET", `/documents/${headers.get("galley-document-id")}`)).filename).toBe("Grüße.pdf");
  });

  test("an error from a built-in names the saved template that the program may have meant", async () => {
    const own = await api.as("namesake");
    const refusal = async () =>
      (await own.refused("POST", "/render", { template_id: "invoice", data: greeting.data })).message;
    expect(await refusal()).not.toContain("invoice-2");
    await own.ok("POST", "/templates", { name: "Invoice", html: greeting.html });
    expect(await refusal()).toMatch(
      /^template_id: "invoice" is the built-in template. For your own "Invoice", give "invoice-2". \S/,
    );
  });

  test("counts the findings", async () => {
    const { headers } = await api.send("POST", "/render", { html: "<p>A logo: <img src=logo.png></p>" });
    expect(headers.get("galley-findings")).toBe("1");
  });

  test("delivery url gives a link that needs no key, and works for that render alone", async () => {
    const result = await api.ok("POST", "/render", { ...greeting, delivery: "url" });
    expect(result.url).toContain(`${api.server.origin}/api/v1/renders/${result.document_id}?token=`);
    expect(result).not.toHaveProperty("view_url");
    expect(result).not.toHaveProperty("pdf_base64");
    expect(Date.parse(result.expires_at) - Date.now()).toBeGreaterThan(23.9 * 3600_000);
    expect(await download(result.url)).toHaveLength(result.size_bytes);

    const other = await api.ok("POST", "/render", { html: "Other", delivery: "url" });
    const swapped = result.url.replaceAll(result.document_id, other.document_id);
    for (const url of [swapped, result.url.replace(result.document_id, other.document_id), result.url.slice(0, -1)]) {
      expect((await api.refused("GET", url)).status).toBe(403);
    }
    expect((await api.refused("GET", result.url.split("?")[0])).code).toBe("missing_parameter");
  });

  test("delivery base64 gives the bytes in JSON", async () => {
    const result = await api.ok("POST", "/render", { ...greeting, delivery: "base64" });
    expect(pdfText(Buffer.from(result.pdf_base64, "base64"))).toBe("Hello Zoë");
    expect(result.duration_ms).toBeGreaterThan(0);
  });

  test("template_id wins over html, and one that is null or empty does not", async () => {
    const { slug } = await api.ok("POST", "/templates", { name: "Winner", html: "From the template" });
    const textFor = async (id) => pdfText((await api.send("POST", "/render", { ...greeting, template_id: id })).bytes);
    expect(await textFor(slug)).toBe("From the template");
    expect(await textFor(null)).toBe("Hello Zoë");
    expect(await textFor("")).toBe("Hello Zoë");
  });

  test("a size counts only with the preset custom, and empty fields are not set", async () => {
    const format = { width: "100mm", height: "150mm", google_fonts_url: "", margins: { top: "5mm", left: "" } };
    const widthFor = async (preset) => {
      const { bytes } = await api.send("POST", "/render", { ...greeting, format: { ...format, preset } });
      return readPdf(bytes)[0].width;
    };
    expect(await widthFor("letter")).toBeCloseTo(612, -0.5);
    expect(await widthFor("custom")).toBeCloseTo(283.5, -0.5);
  });

  test("fails with PDF4.dev's types and codes", async () => {
    expect(await api.refused("POST", "/render", { data: {} })).toMatchObject({
      status: 400,
      type: "invalid_request_error",
      code: "missing_parameter",
    });
    expect(await api.refused("POST", "/render", { template_id: "tmpl_none" })).toMatchObject({
      status: 404,
      type: "not_found_error",
      code: "resource_not_found",
    });
  });
});

describe("templates and components", () => {
  test("a template's life, in whole records", async () => {
    const own = await api.as("templates");
    expect(await own.ok("GET", "/templates")).toEqual([]);
    const fields = { name: "Order note", html: "<p>{{order}}</p>", sample_data: { order: 1 } };
    const created = await own.send("POST", "/templates", { ...fields, pdf_format: { preset: "letter" } });
    expect(created.status).toBe(201);
    const { id } = created.json;
    expect(created.json).toMatchObject({ ...fields, slug: "order-note", plain_text: "", header_component_id: null });
    expect(id).toMatch(/^tmpl_/);
    expect(await own.ok("GET", "/templates/order-note")).toEqual(created.json);

    const updated = await own.ok("PUT", `/templates/${id}`, { ...created.json, html: "<p>{{item}}</p>" });
    expect(updated).toMatchObject({ html: "<p>{{item}}</p>", pdf_format: { preset: "letter" }, version: 2 });
    expect(Object.keys(updated.schema.properties)).toContain("item");

    const copy = await own.send("POST", `/templates/${id}/duplicate`);
    expect(copy).toMatchObject({ status: 201, json: { name: "Order note (copy)", html: updated.html } });
    expect(await own.ok("GET", "/templates")).toEqual([updated, copy.json]);
    expect(await own.ok("DELETE", `/templates/${id}`)).toMatchObject({ deleted: true });
    expect((await own.refused("GET", `/templates/${id}`)).code).toBe("resource_not_found");
    expect((await own.refused("POST", "/templates", { html: "x" })).code).toBe("missing_parameter");
  });

  test("the built-in templates are listed when asked for, and can be copied", async () => {
    expect((await api.ok("GET", "/templates?built_in=true")).map(({ id }) => id)).toContain("invoice");
    expect(await api.ok("POST", "/templates/invoice/duplicate")).toMatchObject({ built_in: false, kind: "invoice" });
  });

  test("the longest name can be duplicated, and a slug may be in any script or a number", async () => {
    const { id } = await api.ok("POST", "/templates", { name: "n".repeat(120) });
    expect((await api.ok("POST", `/templates/${id}/duplicate`)).name).toMatch(/^n{113} \(copy\)$/);
    for (const name of ["請求書", "2027"]) {
      await api.ok("POST", "/templates", { name });
      expect((await api.ok("GET", `/templates/${name}`)).name).toBe(name);
    }
  });

  test("a component's life", async () => {
    const html = "<style>p { color: red }</style><p>Example &amp; Co</p><p>Page <span class=pageNumber></span></p>";
    const created = await api.send("POST", "/components", { name: "Foot", type: "footer", html });
    expect(created).toMatchObject({ status: 201, json: { html, preview: "Example & Co Page" } });
    const { id } = created.json;
    const template = await api.ok("POST", "/templates", { name: "Footed", html: "Body", footer_component_id: id });
    const { bytes } = await api.send("POST", "/render", { template_id: template.id });
    expect(pdfText(bytes)).toBe("Body Example & Co Page 1");

    const changed = await api.ok("PUT", `/components/${id}`, { ...created.json, html: "New" });
    expect(changed).toMatchObject({ name: "Foot", html: "New", preview: "New" });
    expect(await api.ok("GET", "/components?type=footer")).toEqual([await api.ok("GET", `/components/${id}`)]);
    expect(await api.ok("GET", "/components?type=header")).toEqual([]);
    expect(await api.ok("DELETE", `/components/${id}`)).toMatchObject({ deleted: true });
    expect((await api.ok("GET", `/templates/${template.id}`)).footer_component_id).toBeNull();
  });

  test("a list is whole, however long", async () => {
    const own = await api.as("long-list");
    for (let count = 0; count < 103; count++) await own.ok("POST", "/components", { name: `${count}`, type: "block" });
    expect(new Set((await own.ok("GET", "/components")).map(({ name }) => name)).size).toBe(103);
  });
});

test("logs page by cursor and name the key, and stats add them up", async () => {
  const own = await api.as("usage");
  expect(await own.ok("GET", "/stats")).toMatchObject({ total_renders: 0, avg_duration_ms: 0, total_size_bytes: 0 });
  const { id } = await own.ok("POST", "/templates", { name: "Counted", html: "Counted" });
  const first = await own.send("POST", "/render", { template_id: "counted" });
  const second = await own.send("POST", "/render", greeting);
  await own.refused("POST", "/render", { template_id: "none" });

  const page = await own.ok("GET", "/logs?limit=2&status=");
  expect(page).toMatchObject({ has_more: true, data: [{ status: "error" }, { status: "success" }] });
  const last = await own.ok("GET", `/logs?limit=2&cursor=${page.next_cursor}`);
  expect(last).toMatchObject({
    has_more: false,
    next_cursor: null,
    data: [{ template_id: id, template_name: "Counted", size_bytes: first.bytes.length, error: null }],
  });
  const keys = (await api.server.cli("keys", "list")).stdout.split("\n");
  expect(keys.find((line) => line.includes("usage"))).toContain(last.data[0].api_key_id);
  expect((await own.ok("GET", `/logs?template_id=${id}&from=2020-01-01T00:00:00Z`)).data).toHaveLength(1);

  const durations = [...page.data, ...last.data].map((record) => record.duration_ms);
  expect(await own.ok("GET", "/stats?period=1h")).toEqual({
    templates: 1,
    total_renders: 3,
    success_rate: 66,
    avg_duration_ms: Math.round((durations[0] + durations[1] + durations[2]) / 3),
    total_size_bytes: first.bytes.length + second.bytes.length,
  });
});
