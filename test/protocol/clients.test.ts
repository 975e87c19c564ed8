import { describe, expect, test } from "vitest";
import { allMargins, page, table } from "../support/documents.ts";
import { download, textOf } from "../support/galley.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const CONNECTIONS = (["stdio", "http"] as const).flatMap((transport) =>
  (["modern", "legacy", "v1"] as const).map((era) => ({ transport, era })),
);

describe.each(CONNECTIONS)("a $era client over $transport", ({ transport, era }) => {
  // Stateless HTTP tells the server nothing about a client that opened with `initialize`.
  const isKnown = transport === "stdio" || era === "modern";

  describe("that shows views", () => {
    const galley = sharedGalley({ transport, era, showsViews: true });

    test("is told of the extension, the tools and who may see each", async () => {
      expect(galley.client.getServerCapabilities().extensions).toHaveProperty(["io.modelcontextprotocol/ui"]);
      if (era === "modern") expect(galley.client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
      const { tools } = await galley.client.listTools();
      expect(Object.fromEntries(tools.map((tool) => [tool.name, tool._meta.ui.visibility.join("+")]))).toEqual({
        render_pdf: "model",
        get_document: "model+app",
        list_documents: "model",
        delete_document: "model",
        finalize_document: "model+app",
        update_settings: "model",
        read_data: "app",
        save_format: "app",
        read_pdf: "model",
        preview_template: "model",
        display_pdf: "model",
        save_pdf: "model",
        edit_pdf: "model+app",
        share_document: "model",
        add_file: "model",
        list_templates: "model",
        get_template: "model",
        create_template: "model",
        update_template: "model",
        delete_template: "model",
        list_components: "model",
        get_component: "model",
        create_component: "model",
        update_component: "model",
        delete_component: "model",
        get_info: "model",
        list_logs: "model",
        render_batch: "model",
        read_pdf_chunk: "app",
        rerender_pdf: "app",
        draw_pages: "app",
        link_pdf: "app",
        list_choices: "app",
        upload_pdf_part: "app",
        open_choice: "app",
        search_pdf: "app",
        read_marks: "app",
        read_history: "app",
        compare_revisions: "app",
        watch_document: "app",
        read_viewer_file: "app",
        read_page_text: "app",
        read_invoice: "app",
      });
      for (const tool of tools) {
        expect(tool.title).toBeTruthy();
        expect(tool.outputSchema.type).toBe("object");
        expect(tool.inputSchema.additionalProperties).toBe(false);
        expect(tool.annotations).toMatchObject({
          readOnlyHint: expect.any(Boolean),
          destructiveHint: /^(delete_|finalize_|save_pdf|share_)/.test(tool.name),
          openWorldHint: expect.any(Boolean),
        });
      }
    });

    test("reads one view that declares no domains, also under an earlier URI", async () => {
      const { tools } = await galley.client.listTools();
      const meta = tools.find(({ name }) => name === "render_pdf")._meta;
      const { resources } = await galley.client.listResources();
      expect(resources.map(({ uri }) => uri).filter((uri) => uri.startsWith("ui:"))).toEqual([meta.ui.resourceUri]);
      expect(meta["ui/resourceUri"]).toBe(meta.ui.resourceUri);

      const [view] = (await galley.client.readResource({ uri: meta.ui.resourceUri })).contents;
      expect(view.mimeType).toBe("text/html;profile=mcp-app");
      expect(view._meta.ui).not.toHaveProperty("csp");
      expect(Buffer.byteLength(view.text)).toBeLessThan(2 ** 20);
      const [earlier] = (await galley.client.readResource({ uri: "ui://galley/view-0123456789ab.html" })).contents;
      expect(earlier.text === view.text).toBe(true);
    });

    test("renders, adjusts and reads back the same bytes in chunks", async () => {
      await galley.client.listTools();
      const { id, summary } = await galley.print({ html: page(table(100)) });
      expect(summary.view_url === undefined).toBe(isKnown);

      const format = { preset: "letter", margins: allMargins("10mm") };
      const adjusted = await galley.print({ document_id: id, base_revision: 1, format }, "rerender_pdf");
      expect(adjusted.summary).toMatchObject({ revision: 2, format, offset: 0, total_bytes: adjusted.pdf.length });
      expect(adjusted.pages[0]).toMatchObject({ width: 612, height: 792 });

      const chunks = [];
      for (let offset = 0, hasMore = true; hasMore; offset += 5000) {
        const chunk = await galley.ok("read_pdf_chunk", { document_id: id, revision: 2, offset, length: 5000 });
        chunks.push(Buffer.from(chunk.bytes, "base64"));
        hasMore = chunk.has_more;
      }
      expect(Buffer.concat(chunks).equals(adjusted.pdf)).toBe(true);
      expect(await galley.refused("get_document", { document_id: "doc_none" })).toContain("document_id");
    });
  });

  describe("that shows none", () => {
    const galley = sharedGalley({ transport, era });

    test("gets text that stands alone, and links that work", async () => {
      const { tools } = await galley.client.listTools();
      expect(tools.some(({ name }) => name === "rerender_pdf")).toBe(!isKnown);

      const result = await galley.call("render_pdf", { markdown: "# Offer\n\nValid for 30 days." });
      const summary = result.structuredContent;
      const text = textOf(result);
      for (const part of [
        summary.document_id,
        summary.url,
        summary.view_url,
        "Offer.pdf",
        "1 page",
        "a4",
        "get_document",
      ]) {
        expect(text).toContain(part);
      }
      expect(JSON.stringify(result).length).toBeLessThan(2000);
      expect(new URL(summary.url).protocol).toBe(transport === "stdio" ? "file:" : "http:");
      expect((await download(summary.url)).length).toBe(summary.size_bytes);
      expect((await fetch(summary.view_url)).headers.get("content-type")).toContain("text/html");
      expect(await galley.ok("read_pdf_chunk", { document_id: summary.document_id })).toMatchObject({
        has_more: false,
      });
    });
  });
});
