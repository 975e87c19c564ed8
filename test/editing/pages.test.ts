import { degrees, PDFDocument, PDFName, PDFString } from "@cantoo/pdf-lib";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import { download, startGalley } from "../support/galley.ts";
import { poppler, popplerPage, popplerText, qpdf, qpdfCheck, qpdfJson } from "../support/judges.ts";
import { everythingIn, NAMES, namesOn, payslips, useEditing, withXmp } from "../support/payslips.ts";

const edit = useEditing();
const slips = await payslips();

const bookmarksOf = (pdf) =>
  qpdfJson(pdf).outlines.map(({ title, destpageposfrom1 }) => `${title} ${destpageposfrom1}`);
const fieldsOf = (pdf) =>
  qpdfJson(pdf).acroform.fields.map(({ fullname, pageposfrom1 }) => `${fullname} ${pageposfrom1}`);
const labelsOf = (pdf) => qpdfJson(pdf).pages.map(({ label }) => `${label["/S"]}${label["/St"]}`);
const tagsOf = (pdf) =>
  poppler(pdf, "pdfinfo", ["-struct-text"])
    .toString()
    .match(/(?<=Payslip )\w+/g);
const anglesOf = (pdf) =>
  poppler(pdf, "pdfinfo", ["-l", "99"])
    .toString()
    .match(/(?<=rot: +)\d+/g)
    .map(Number);

describe("arranging", () => {
  test("rotation adds to each page's own", async () => {
    const turn = (pages, by) => ({ type: "rotate_pages", pages, degrees: by });
    const { pdf } = await edit(slips, [turn("2-3", 90), turn([3, 4], -180)]);
    expect(anglesOf(pdf)).toEqual([0, 90, 270, 180]);
  });

  test("bookmarks, names, labels, fields and inherited sizes follow their pages", async () => {
    const { pdf, origins } = await edit(slips, [{ type: "reorder_pages", pages: "4, 1-3" }]);
    expect(namesOn(pdf)).toEqual(["Delta", "Alpha", "Bravo", "Charlie"]);
    expect(origins).toEqual([4, 1, 2, 3]);
    expect(bookmarksOf(pdf)).toEqual(["Delta 1", "Alpha 2", "Bravo 3", "Charlie 4"]);
    expect(fieldsOf(pdf)).toEqual(["iban3 1", "iban0 2", "iban1 3", "iban2 4"]);
    expect(labelsOf(pdf)).toEqual(["/D2", "/r1", "/r2", "/D1"]);
    expect(await popplerPage(pdf)).toMatchObject({ width: 300, height: 400 });
  });

  test.each([
    [{ type: "extract_pages", pages: 2 }, ["Bravo"]],
    [{ type: "extract_pages", pages: [4, 1] }, ["Delta", "Alpha"]],
    [{ type: "delete_pages", pages: "1, 3-" }, ["Bravo"]],
  ])("%j leaves no trace of the other pages", async (operation, kept) => {
    const { pdf } = await edit(slips, [operation]);
    expect(namesOn(pdf)).toEqual(kept);
    expect(NAMES.filter((name) => everythingIn(pdf).includes(name))).toEqual(kept.toSorted());
    expect(popplerText(pdf)).toContain(`Pay of ${kept[0]}`);
    expect(bookmarksOf(pdf)).toEqual(kept.map((name, index) => `${name} ${index + 1}`));
    expect(fieldsOf(pdf)).toHaveLength(kept.length);
    expect(tagsOf(pdf)).toEqual(kept.toSorted());
    const links = JSON.stringify(qpdfJson(pdf)).match(/"\/Link"/g) ?? [];
    expect(links).toHaveLength(kept.length - 1);
  });

  test("a form keeps a font that it borrows from its page", async () => {
    const borrowing = await payslips(undefined, ({ context, catalog }) => {
      const resources = catalog.getAcroForm().dict.lookup(PDFName.of("DR"));
      const fonts = resources.lookup(PDFName.of("Font"));
      fonts.set(PDFName.of("F2"), fonts.get(PDFName.of("F1")));
      const form = context.stream("BT /F2 9 Tf 20 300 Td (Borrowed) Tj ET", {
        Subtype: "Form",
        BBox: [0, 0, 300, 400],
        Resources: {},
      });
      resources.lookup(PDFName.of("XObject")).set(PDFName.of("X0"), context.register(form));
    });
    expect(popplerText((await edit(borrowing, [{ type: "extract_pages", pages: 1 }])).pdf)).toContain("Borrowed");
  });

  test.each([
    [{ type: "delete_pages", pages: "3-9" }, "there is no page 9"],
    [{ type: "delete_pages", pages: "1-" }, "every page"],
    [{ type: "reorder_pages", pages: [2, 1] }, "names 2 of 4 pages"],
    [{ type: "extract_pages", pages: "1-2, 2" }, "named twice"],
    [{ type: "rotate_pages", degrees: 360 }, "turns nothing"],
    [{ type: "metadata" }, "Give a title"],
  ])("%j is refused", (operation, message) => expect(edit(slips, [operation])).rejects.toThrow(message));
});

describe("append", () => {
  const APPEND = { type: "append", file: "f" };

  test("keeps links, bookmarks, tags and fields apart from those of the same name, and drops scripts", async () => {
    const f = await payslips(["Echo", "Foxtrot", "Golf"], ({ context, catalog }) => {
      const script = context.obj({ S: "JavaScript", JS: PDFString.of("app.alert(1)") });
      catalog.set(PDFName.of("OpenAction"), script);
      catalog
        .getAcroForm()
        .getAllFields()[0][0]
        .dict.set(PDFName.of("AA"), context.obj({ K: script }));
    });
    const { pdf, notes, focus } = await edit(await payslips(["Alpha"]), [{ ...APPEND, pages: "1-2" }], {
      files: { f },
    });
    expect(namesOn(pdf)).toEqual(["Alpha", "Echo", "Foxtrot"]);
    expect(tagsOf(pdf)).toEqual(["Alpha", "Echo", "Foxtrot"]);
    expect(bookmarksOf(pdf)).toEqual(["Alpha 1", "Echo 2", "Foxtrot 3"]);
    expect(fieldsOf(pdf)).toEqual(["iban0 1", "iban0_2 2", "iban1 3"]);
    const {
      pages,
      qpdf: [, objects],
    } = qpdfJson(pdf);
    const link = objects[`obj:${objects[`obj:${pages[1].object}`].value["/Annots"][2]}`].value;
    expect(link["/Dest"][0]).toBe(pages[2].object);
    expect(everythingIn(pdf)).not.toMatch(/Golf|app\.alert/);
    expect(notes.join()).toContain('"iban0" is now "iban0_2"');
    expect(focus).toEqual({ page: 2 });
  });

  test("a photo becomes a page, the way up that its camera recorded", async () => {
    const photo = sharp({ create: { width: 200, height: 400, channels: 3, background: "red" } });
    const f = await photo.withMetadata({ orientation: 6 }).jpeg().toBuffer();
    const page = await popplerPage((await edit(slips, [APPEND], { files: { f } })).pdf, 5);
    expect(page).toMatchObject({ width: 400, height: 300 });
    expect(page.shareOf({ x: 0, y: 0, width: 400, height: 300 })).toBeCloseTo(2 / 3, 1);
    await expect(edit(slips, [APPEND], { files: { f: Buffer.from("a,b") } })).rejects.toThrow(
      "neither a PDF nor an image",
    );
  });

  test("a file with a password goes only into a file with one", async () => {
    const files = { f: qpdf(await payslips(["Echo"]), ["--encrypt", "open", "boss", "256", "--", "-"]) };
    const [append, encrypt] = [
      { ...APPEND, password: "open" },
      { type: "encrypt", password: "new" },
    ];
    await expect(edit(slips, [APPEND], { files })).rejects.toThrow("the appended file needs one");
    await expect(edit(slips, [append], { files, password: "idle" })).rejects.toThrow("in the clear");
    expect(namesOn((await edit(slips, [append, encrypt], { files })).pdf, "new")).toEqual([...NAMES, "Echo"]);
    const { lost } = await edit(slips, [{ ...APPEND, password: "" }], { files, isReplay: true });
    expect(lost[0].reason).toContain("password is not stored");
  });
});

describe("watermark", () => {
  test("rises across every page as it is shown, faintly, whatever state the page leaves", async () => {
    const document = await PDFDocument.create();
    for (const angle of [0, 90, 180, 270]) {
      const page = document.addPage([700, 700]);
      page.setRotation(degrees(angle));
      page.setCropBox(100, 50, ...((angle % 180 ? [400, 300] : [300, 400]) as [number, number]));
      const content = document.context.stream("0.1 0 0 0.1 0 0 cm q q % Q\n/Span <</Alt (a Q \\) Q )>> BDC EMC");
      page.node.set(PDFName.of("Contents"), document.context.register(content));
    }
    const { pdf } = await edit(await document.save(), [{ type: "watermark", text: "ЧЕРНОВИК", color: "red" }]);
    const [first, ...others] = await Promise.all([1, 2, 3, 4].map((page) => popplerPage(pdf, page)));
    const quarter = (x, y) => ({ x, y, width: 120, height: 160 });
    expect(first.shareOf(quarter(0, 240))).toBeGreaterThan(0.05);
    expect(first.shareOf(quarter(0, 0))).toBe(0);
    expect(first.shareOf(quarter(0, 240), ([red, green]) => red < 250 || green < 170)).toBe(0);
    for (const page of others) {
      for (const box of [quarter(0, 240), quarter(180, 0), quarter(0, 0)])
        expect(page.shareOf(box)).toBeCloseTo(first.shareOf(box), 2);
    }
    expect(everythingIn(pdf).match(/\/Subtype \/Form/g).length).toBeLessThanOrEqual(6);
    expect(everythingIn(pdf)).toContain("/Artifact");
  });
});

test("metadata agrees in Info and XMP, and the old values are gone", async () => {
  const before = await payslips(undefined, (document) => {
    document.getInfoDict().set(PDFName.of("Author"), PDFString.of("Former author"));
    withXmp(`<rdf:Description rdf:about="" xmlns:d="http://purl.org/dc/elements/1.1/" xmlns:p="http://ns.adobe.com/pdf/1.3/" p:Keywords="Former words">
      <d:title><rdf:Alt><rdf:li>Former title</rdf:li></rdf:Alt></d:title><d:creator>Former author</d:creator><d:rights>Kept</d:rights></rdf:Description>`)(
      document,
    );
  });
  const { pdf } = await edit(before, [{ type: "metadata", title: "R&D <請求書> $&", author: "", keywords: "new" }]);
  expect(poppler(pdf, "pdfinfo").toString()).toMatch(/Title: +R&D <請求書> \$&\nKeywords: +new\n(?!Author)/);
  expect(poppler(pdf, "pdfinfo", ["-meta"]).toString()).toMatch(/Kept[\s\S]*R&#38;D &#60;請求書&#62; \$&#38;/);
  expect(everythingIn(pdf)).not.toContain("Former");
});

describe("after a new print", () => {
  async function printOf(...texts: string[]) {
    const document = await PDFDocument.create();
    for (const [index, text] of texts.entries()) {
      document.addPage().drawText(`Payslip ${text}\nPage ${index + 1} of ${texts.length}`, { x: 50, y: 500 });
    }
    return document.save();
  }

  async function replayed(operation, ...texts: string[]) {
    const { edits } = await edit(await printOf("Alpha", "Bravo", "Charlie"), [operation], { needsAnchors: true });
    expect(JSON.stringify(edits[0].anchor ?? "")).not.toMatch(/Payslip|Bravo/);
    return edit(await printOf(...texts), [], { edits, isReplay: true, needsAnchors: true });
  }

  const DELETE = { type: "delete_pages", pages: 2 };
  const ROTATE = { type: "rotate_pages", pages: 2, degrees: 90 };

  test("a page is found by its text, though its number has changed", async () => {
    expect(namesOn((await replayed(DELETE, "New", "Alpha", "Bravo", "Charlie")).pdf)).toEqual([
      "New",
      "Alpha",
      "Charlie",
    ]);
    expect(anglesOf((await replayed(ROTATE, "Bravo", "Charlie")).pdf)).toEqual([90, 0]);
  });

  test("a reworded page is still turned, but not deleted", async () => {
    expect(anglesOf((await replayed(ROTATE, "Alpha", "Bravo too", "Charlie")).pdf)).toEqual([0, 90, 0]);
    const { lost, pdf } = await replayed(DELETE, "Alpha", "Bravo too", "Charlie");
    expect([lost.length, namesOn(pdf).length]).toEqual([1, 3]);
  });

  test.each([DELETE, ROTATE, { type: "extract_pages", pages: 2 }, { type: "reorder_pages", pages: [3, 2, 1] }])(
    "$type is lost when text has moved between pages",
    async (operation) => expect((await replayed(operation, "Alpha Bravo", "Charlie")).lost).toHaveLength(1),
  );

  test("pages that differ only in a number are not mistaken for each other", async () => {
    const { edits } = await edit(await printOf("A\n1/2026", "A\n2/2026"), [DELETE], { needsAnchors: true });
    const { lost } = await edit(await printOf("A\n2/2026", "A\n3/2026"), [], {
      edits,
      isReplay: true,
      needsAnchors: true,
    });
    expect(lost).toHaveLength(1);
  });

  test("an operation on all pages survives", async () => {
    expect(anglesOf((await replayed({ ...ROTATE, pages: undefined }, "Other", "Text")).pdf)).toEqual([90, 90]);
  });
});

test("through a client: a deleted page stays deleted in a new print, and the rest can be joined and locked", async () => {
  const galley = await startGalley({ transport: "http" });
  onTestFinished(() => galley.close());
  const htmlOf = (names) => names.map((name) => `<h1 style="break-before: page">Payslip ${name}</h1>`).join("");
  const footer_html = 'Page <span class="pageNumber"></span> of <span class="totalPages"></span>, Payroll';
  const { document_id } = await galley.ok("render_pdf", { html: htmlOf(NAMES), footer_html });
  await galley.ok("edit_pdf", { document_id, operations: [{ type: "delete_pages", pages: 2 }] });
  await galley.ok("render_pdf", { document_id, html: htmlOf(["New", ...NAMES]) });
  const file = `data:application/pdf;base64,${Buffer.from(await payslips(["Echo"])).toString("base64")}`;
  const operations = [
    { type: "append", file },
    { type: "encrypt", password: "open" },
  ];
  const pdf = await download((await galley.ok("edit_pdf", { document_id, operations })).url);
  qpdfCheck(pdf, "open");
  expect(namesOn(pdf, "open")).toEqual(["New", "Alpha", "Charlie", "Delta", "Echo"]);
});
