import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import sharp from "sharp";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { eventually, press, useHost } from "./fixture.ts";
import { TestHost } from "./host/test-host.ts";
import { expectLikePoppler, finishedPage, redBox } from "./pixels.ts";
import {
  CCITT,
  FILL_PAGE,
  grey,
  JBIG2,
  japanese,
  jpeg2000,
  lettered,
  type RawPage,
  rawPdf,
  utf16,
} from "./raw-pdfs.ts";

const fixture = useHost();

const JAPANESE: RawPage = { content: `BT /Ja 80 Tf 30 200 Td ${utf16("一鬱二")} Tj ET`, resources: japanese() };

/** Makes the server call every page heavy. */
function allHeavy(view) {
  view.intercept = async (_call, forward) => {
    const result = await forward();
    for (const picture of result.structuredContent?.pictures ?? []) picture.heavy = true;
    return result;
  };
}

describe.each<[string, RawPage, string[]]>([
  ["a standard font", { content: "BT /Sans 90 Tf 20 200 Td (Hamb) Tj ET" }, []],
  ["Symbol", { content: "BT /Symbol 90 Tf 20 200 Td (abWS) Tj ET" }, ["FoxitSymbol.pfb"]],
  ["ZapfDingbats", { content: "BT /Dingbats 90 Tf 20 200 Td (lnu) Tj ET" }, ["FoxitDingbats.pfb"]],
  ["Japanese that is not embedded", JAPANESE, ["UniJIS-UCS2-H.bcmap", "Adobe-Japan1-UCS2.bcmap"]],
  ["CCITT", { content: FILL_PAGE, image: CCITT }, ["jbig2_nowasm_fallback.js"]],
  ["JBIG2", { content: FILL_PAGE, image: JBIG2 }, ["jbig2_nowasm_fallback.js"]],
  ["JPEG 2000", { content: FILL_PAGE, image: jpeg2000(16) }, ["openjpeg_nowasm_fallback.js"]],
  ["CMYK", { content: "0 1 1 0 k 0 0 300 200 re f 1 0 0 0.2 k 0 200 300 200 re f" }, []],
])("%s", (_name, raw, files) => {
  const pdf = rawPdf([raw]);

  test("PDF.js draws it, and fetches only what it needs", async () => {
    const { view } = await fixture.display(pdf);
    const { page, by } = await finishedPage(view.frame);
    expect(by).toBe("PDF.js");
    await expectLikePoppler(page, pdf);
    expect(view.callsTo("read_viewer_file").map(({ name }) => name)).toEqual(files);
  });

  test.runIf(files.length > 0)("the server draws it if that does not arrive", async () => {
    const prepare = (view) => {
      view.intercept = (call, forward) =>
        call.name === "read_viewer_file" ? { isError: true, content: [] } : forward();
    };
    const { view } = await fixture.display(pdf, {}, { prepare });
    const { page, by } = await finishedPage(view.frame);
    expect(by).toBe("server");
    await expectLikePoppler(page, pdf);
  });
});

test.runIf(process.platform === "linux")("on a device with no CJK font, the server draws the page", async () => {
  const config = join(fixture.root, "fonts.conf");
  const latinOnly = resolve("node_modules/pdfjs-dist/standard_fonts");
  writeFileSync(config, `<fontconfig><dir>${latinOnly}</dir><cachedir>${fixture.root}</cachedir></fontconfig>`);
  vi.stubEnv("FONTCONFIG_FILE", config);
  const host = await TestHost.start(fixture.galley.client, "display_pdf").finally(vi.unstubAllEnvs);
  onTestFinished(() => host.close());
  const pdf = rawPdf([JAPANESE]);
  const view = await (await host.openChat()).show((await fixture.store(pdf)).result);
  const { page, by } = await finishedPage(view.frame);
  expect(by).toBe("server");
  expect(await page.textContent()).toContain("一鬱二");
  await expectLikePoppler(page, pdf);
});

test("if the server lacks the font too, the view says so", async () => {
  const prepare = (view) => {
    allHeavy(view);
    const heavy = view.intercept;
    view.intercept = async (call, forward) => {
      const result = await heavy(call, forward);
      if (call.name === "read_page_text") result.structuredContent.lacks_font = true;
      return result;
    };
  };
  const { view } = await fixture.display(rawPdf([JAPANESE]), {}, { prepare });
  await view.frame.locator(".notice").getByText("Page 1 lacks characters").waitFor();
});

test.each([
  ["a square", "/Subtype /Square /IC [1 0 0] /C [1 0 0]"],
  ["a link's border", "/Subtype /Link /Border [0 0 8] /C [1 0 0] /Dest [3 0 R /Fit]"],
  ["a field's value", "/Subtype /Widget /FT /Tx /T (name) /V (WWWWW) /DA (/Helv 40 Tf 0 g) /F 4"],
])("%s shows though it has no appearance", async (_name, annotation) => {
  const object = `<< /Type /Annot /P 3 0 R /Rect [40 150 260 200] ${annotation} >>`;
  const font = "/DR << /Font << /Helv << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  const form = `/AcroForm << /Fields [${annotation.includes("Widget") ? "5 0 R" : ""}] /NeedAppearances true ${font} >>`;
  const pdf = rawPdf([{ content: "", entries: "/Annots [5 0 R]", object }], form);
  const { view } = await fixture.display(pdf);
  await expectLikePoppler((await finishedPage(view.frame)).page, pdf);
});

test("a note with no appearance, which PDF.js leaves out, is drawn by the server", async () => {
  const note = "/Annots [<< /Type /Annot /Subtype /Text /Rect [40 150 60 170] /Contents (Look) >>]";
  const { view } = await fixture.display(rawPdf([{ content: "", entries: note }]));
  const { page, by } = await finishedPage(view.frame);
  expect(by).toBe("server");
  const { channels } = await sharp(await page.locator(".picture").screenshot()).stats();
  expect(channels[2].min).toBeLessThan(100);
});

describe.each(["PDF.js", "server"])("text from %s lies on the letters", (source) => {
  const word = "1 0 0 rg BT /Sans 30 Tf 80 200 Td (HOHOH) Tj ET";
  test.each<[string, RawPage, string]>([
    ["turned and cropped", { content: word, entries: "/Rotate 90 /CropBox [50 120 280 330]" }, "HOHOH"],
    ["upside down", { content: word, entries: "/Rotate 180" }, "HOHOH"],
    ["in larger units", { content: word, entries: "/UserUnit 3 /Rotate 270" }, "HOHOH"],
    ["written up the page", { content: `0 1 -1 0 300 0 cm ${word}` }, "HOHOH"],
    [
      "in vertical writing",
      { content: `1 0 0 rg BT /Ja 30 Tf 150 300 Td ${utf16("国語国語")} Tj ET`, resources: japanese("V") },
      "国語国語",
    ],
  ])("%s", async (_name, raw, text) => {
    const { view } = await fixture.display(rawPdf([raw]), {}, source === "server" ? { prepare: allHeavy } : {});
    const { page, by } = await finishedPage(view.frame);
    expect(by).toBe(source);
    const [ink, box] = [await redBox(page), await page.getByText(text).boundingBox()];
    const slack = [ink.left - box.x, ink.top - box.y, box.x + box.width - ink.right, box.y + box.height - ink.bottom];
    const lineHeight = Math.min(box.width, box.height);
    expect(Math.min(...slack)).toBeGreaterThan(-2);
    expect(Math.max(...slack)).toBeLessThan(0.3 * lineHeight);
  });
});

describe("a heavy page", () => {
  /** A 300 dpi scan of lines two pixels wide, under the invisible text that OCR adds. */
  const stripes = Buffer.alloc(2500 * 3300).map((_, index) => ((index % 2500) % 4 < 2 ? 0 : 255));
  const scan: RawPage = {
    content: `${FILL_PAGE} 3 Tr ${lettered("Scanned words").content}`,
    image: grey(2500, 3300, deflateSync(stripes), "/Filter /FlateDecode"),
    entries: "/MediaBox [0 0 600 800]",
  };
  scan.content = `2 0 0 2 0 0 cm ${scan.content}`;
  const lines = Array.from({ length: 40_000 }, (_, at) => `${at % 150} ${at % 397} m ${at % 149} ${at % 389} l S`);

  test.each<[string, RawPage]>([
    ["scan", scan],
    ["JPEG 2000 scan", { content: FILL_PAGE, image: jpeg2000(3000) }],
    ["map", { content: lines.join("\n") }],
  ])("a %s is the server's to draw, wherever it comes", async (_name, raw) => {
    const pdf = rawPdf([lettered("First"), raw]);
    const { view } = await fixture.display(pdf);
    expect((await finishedPage(view.frame)).by).toBe("PDF.js");
    await press(view.frame, "Next page");
    const { page, by } = await finishedPage(view.frame, 2);
    expect(by).toBe("server");
    await expectLikePoppler(page, pdf, 2);
    expect(view.callsTo("read_viewer_file")).toEqual([]);
  });

  test("its text can be selected, and at zoom only the part in sight is fetched, sharply", async () => {
    const { view, chat } = await fixture.display(rawPdf([scan]), {}, { context: { displayMode: "fullscreen" } });
    const { page } = await finishedPage(view.frame);
    await page.getByText("Scanned").dblclick();
    expect(await page.evaluate(() => String(getSelection()).trim())).toBe("Scanned");
    await page.evaluate(() => getSelection().empty());

    const contrast = async () => {
      const shot = await chat.page.screenshot({ clip: { x: 400, y: 300, width: 100, height: 100 } });
      return (await sharp(shot).stats()).channels[0].stdev;
    };
    expect(await contrast()).toBeLessThan(40);
    const zoomIn = view.frame.getByRole("button", { name: "Zoom in", disabled: false });
    while ((await zoomIn.count()) > 0) await zoomIn.click();
    await eventually(contrast).toBeGreaterThan(60);
    const tiles = page.locator(".tiles > div");
    expect(await tiles.locator(".picture").count()).toBeLessThan((await tiles.count()) / 2);
  });
});

test("scripts in a PDF never run", async () => {
  const script = "<< /S /JavaScript /JS (globalThis.ran = true; this.getField('name').value = 'ran'; app.alert(1)) >>";
  const field = `<< /Subtype /Widget /FT /Tx /T (name) /Rect [40 40 200 80] /AA << /F ${script} /PO ${script} >> >>`;
  const link = `<< /Subtype /Link /Rect [0 100 300 300] /Border [0 0 0] /A ${script} >>`;
  const pdf = rawPdf(
    [{ ...lettered("Still"), entries: `/AA << /O ${script} >> /Annots [${field} ${link}]` }],
    `/OpenAction ${script} /Names << /JavaScript << /Names [(start) ${script}] >> >>`,
  );
  const { view } = await fixture.display(pdf);
  const { page, by } = await finishedPage(view.frame);
  await page.click();
  await view.flush();
  expect(by).toBe("PDF.js");
  expect(await page.evaluate(() => ["ran", "pdfjsSandbox"].filter((name) => name in globalThis))).toEqual([]);
  await expectLikePoppler(page, rawPdf([lettered("Still")]));
});

test.each(["../../../package.json", "quickjs-eval.js", "LICENSE_JBIG2"])("%s is not a viewer file", async (name) => {
  expect(await fixture.galley.refused("read_viewer_file", { kind: "decoder", name })).toContain("has no decoder");
});
