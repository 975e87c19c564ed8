// veraPDF judges all of a test's files in one run.
import { PDFDocument, PDFName } from "@cantoo/pdf-lib";
import { describe, expect, test } from "vitest";
import { BUILT_INS } from "../../server/templates/built-in/index.ts";
import { download } from "../support/galley.ts";
import { qpdfCheck } from "../support/judges.ts";
import { hasVeraPdf, VERAPDF_TIMEOUT, veraPdfFailures } from "../support/verapdf.ts";
import { ODD_HTML, TRANSPARENT_PNG } from "./odd-html.ts";
import { galleyWithFiles } from "./with-files.ts";

const BOTH = { pdfa: true, accessible: true };
const PNG = Buffer.from(TRANSPARENT_PNG.split(",")[1], "base64");
const BANDS = {
  header_html: `<img src="${TRANSPARENT_PNG}" height="12"> Рахунок <a href="https://example.com/">example.com</a>`,
  footer_html: '<p style="opacity: .6">发票 <span class="pageNumber"></span></p>',
};
const TWO_PAGES = `<html lang="en"><h1>Terms</h1><p>Pay the <a href="#end">total</a> soon.<h2 id="end" style="break-before: page">End</h2>`;
const BOX = { page: 1, box: { x: 300, y: 300, width: 120, height: 40 } };
const STROKES = { page: 1, strokes: [[100, 400, 200, 450]] };

async function expectBoth(files) {
  expect(await Promise.all([veraPdfFailures(files, "3b"), veraPdfFailures(files, "ua1")])).toEqual([{}, {}]);
}

describe.skipIf(!hasVeraPdf)("veraPDF", { timeout: VERAPDF_TIMEOUT }, () => {
  const galley = galleyWithFiles();

  test("passes every built-in template, dressed, before and after an adjustment, and when it is final", async () => {
    const files = {};
    const logo = await galley.addFile("mark.png", PNG);
    for (const { id: template_id, sampleData } of BUILT_INS) {
      const seller = { ...sampleData.seller, name: "Τιμή Рахунок 发票 فاتورة चालान 🧾" };
      const data = { ...sampleData, seller, logo };
      const { id, pdf } = await galley.print({ template_id, data, ...BANDS, ...BOTH, watermark: "ЧЕРНОВИК" });
      const adjusted = await galley.ok("rerender_pdf", {
        document_id: id,
        format: { preset: "a5", font_size: "11pt" },
      });
      expect(adjusted.standards).toEqual(["PDF/A-3b", "PDF/UA-1"]);
      Object.assign(files, { [template_id]: pdf, [`${template_id}, adjusted`]: await download(adjusted.url) });
      if (template_id === "invoice")
        Object.assign(files, {
          final: (await galley.print({ document_id: id, base_revision: 2 }, "finalize_document")).pdf,
        });
    }
    await expectBoth(files);
  });

  test("passes odd HTML, Markdown, a long e-invoice, and each standard alone", async () => {
    const files = {};
    for (const [name, html] of Object.entries(ODD_HTML))
      files[name] = (await galley.print({ html, language: "en", title: "A <title> & \u0001 more", ...BOTH })).pdf;
    const markdown = `# Notes\n\n## ${"Раздел ".repeat(12)}\n\nText[^1] ![A swatch](${TRANSPARENT_PNG})\n\n- [x] Done\n  1. Step\n\n| | B |\n|-|-|\n| 1 | |\n\n\`\`\`js\nlet a\n\`\`\`\n\n[^1]: A note.`;
    files.markdown = (await galley.print({ markdown, language: "en", toc: true, ...BOTH })).pdf;
    const { sampleData } = BUILT_INS.find(({ id }) => id === "invoice");
    const data = { ...sampleData, lines: Array(30).fill(sampleData.lines).flat() };
    files.invoice = (await galley.print({ template_id: "invoice", data, e_invoice: "factur-x", accessible: true })).pdf;
    for (const pdf of Object.values(files)) qpdfCheck(pdf);

    const alone = async (flag: string) => ({
      [flag]: (await galley.print({ html: TWO_PAGES, ...BANDS, [flag]: true })).pdf,
    });
    const [archival, accessible] = [await alone("pdfa"), await alone("accessible")];
    const verdicts = [
      veraPdfFailures({ ...files, ...archival }, "3b"),
      veraPdfFailures({ ...files, ...accessible }, "ua1"),
    ];
    expect(await Promise.all(verdicts)).toEqual([{}, {}]);
  });

  test("passes every edit that is allowed, also when the pages are printed again", async () => {
    const edited = async (flags, operations) => {
      const { id: document_id } = await galley.print({ html: TWO_PAGES, ...flags });
      const { pdf } = await galley.print({ document_id, operations }, "edit_pdf");
      return { pdf, again: (await galley.print({ document_id, format: { font_size: "13pt" } }, "rerender_pdf")).pdf };
    };
    const harmless = [
      { type: "rotate_pages", pages: 2, degrees: 90 },
      { type: "metadata", title: "Новый <title>", author: "A & B", subject: "S", keywords: "k, l" },
      { type: "watermark", text: "office نسخة क्ष" },
    ];
    const file = await galley.addFile("mark.png", PNG);
    const marks = [
      ...["note", "free_text", "stamp"].map((type) => ({ type, ...BOX, text: "Оплачено 🧾" })),
      ...["rectangle", "ellipse"].map((type) => ({ type, ...BOX, fill: "teal" })),
      ...["line", "arrow", "ink"].map((type) => ({ type, ...STROKES })),
      ...["image", "signature"].map((type) => ({ type, ...BOX, file })),
    ];
    const both = await edited(BOTH, harmless);
    const marked = await edited({ pdfa: true }, [
      ...["highlight", "underline", "strikeout"].map((type) => ({ type, quote: "total" })),
      ...marks,
      ...harmless,
      { type: "reorder_pages", pages: "2, 1" },
      { type: "delete_pages", pages: 1 },
    ]);
    // Another program's PDF/A may have no output intent.
    const bare = await PDFDocument.create();
    bare.addPage();
    bare.convertToPDFA();
    bare.catalog.delete(PDFName.of("OutputIntents"));
    const document_id = await galley.addFile("bare.pdf", await bare.save());
    const opened = await galley.ok("display_pdf", { document_id });
    const operations = [...marks, harmless[2]];
    const { pdf: foreign } = await galley.print({ document_id: opened.document_id, operations }, "edit_pdf");
    const archival = { foreign, ...both, marked: marked.pdf, markedAgain: marked.again };
    expect(await Promise.all([veraPdfFailures(archival, "3b"), veraPdfFailures(both, "ua1")])).toEqual([{}, {}]);
  });

  test("fails a file that meets neither", async () => {
    const { pdf } = await galley.print({ html: TWO_PAGES });
    expect((await veraPdfFailures({ pdf }, "3b")).pdf).toContainEqual(expect.stringContaining("6.2.4.3-2"));
  });
});
