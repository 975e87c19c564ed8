import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { BOLD_FONT } from "../support/assets.ts";
import { page } from "../support/documents.ts";
import { temporaryFolder } from "../support/galley.ts";
import { isBlue, svgSquare } from "../support/mock-web.ts";
import { drawPage } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const root = temporaryFolder();
writeFileSync(join(root, "own.ttf"), BOLD_FONT);
writeFileSync(join(root, "blue.svg"), svgSquare("blue"));
afterAll(() => rmSync(root, { recursive: true }));

const galley = sharedGalley({ args: ["--root", root] });

const FAR_DOWN = '<div style="height:3000mm">Top</div>';
const CANVAS = '<canvas id="c" width="100" height="100"></canvas>';
const DRAW =
  'const draw = (size = 100) => { const g = c.getContext("2d"); g.fillStyle = "blue"; g.fillRect(0, 0, size, size) };';

test.each([
  ["the body", "body{font-family:Own}"],
  ["a margin box alone", '@page{@top-center{content:"Text";font-family:Own}} body{visibility:hidden}'],
])("a web font at a relative address is ready for %s", async (_name, css) => {
  const { pdf, text } = await galley.print({
    html: page("Text", `@font-face{font-family:Own;src:url(own.ttf)}${css}`),
  });
  expect(text).toBe("Text");
  expect(pdf.includes("LiberationSans-Bold")).toBe(true);
});

test("text whose font fails is printed in another, with a warning", async () => {
  const { text, summary } = await galley.print({
    html: page("Text", "@font-face{font-family:Own;src:url(gone.ttf)}body{font-family:Own}"),
  });
  expect(text).toBe("Text");
  expect(summary.findings).toMatchObject([
    { kind: "missing_asset", severity: "warning", message: expect.stringContaining("gone.ttf") },
  ]);
});

test.each([
  ["a lazy image", `${FAR_DOWN}<img loading="lazy" src="blue.svg">`],
  ["a lazy image beside a script", `${FAR_DOWN}<img loading="lazy" src="blue.svg"><script></script>`],
  [
    "an image that waits to be scrolled to",
    `${FAR_DOWN}<img id="i"><script>new IntersectionObserver(([{ isIntersecting }]) => { if (isIntersecting) i.src = "blue.svg" }).observe(i)</script>`,
  ],
  [
    "a CSS fade-in",
    '<style>@keyframes in{from{opacity:0}}</style><img src="blue.svg" style="animation:in 9s 3s both">',
  ],
  ["a chart on a timer", `${CANVAS}<script>${DRAW} setTimeout(draw, 3000)</script>`],
  [
    "an animated chart",
    `${CANVAS}<script>${DRAW} const start = Date.now(); (function frame() { const part = Math.min(1, (Date.now() - start) / 2000); draw(100 * part); if (part < 1) requestAnimationFrame(frame) })()</script>`,
  ],
  [
    "a chart that never stops",
    `${CANVAS}<script>${DRAW} (function frame() { draw(); requestAnimationFrame(frame) })()</script>`,
  ],
  ["a chart drawn on resize", `${CANVAS}<script>${DRAW} new ResizeObserver(() => draw()).observe(c)</script>`],
  ["a chart drawn before printing", `${CANVAS}<script>${DRAW} onbeforeprint = () => draw()</script>`],
  [
    "a chart with a ready flag",
    `${CANVAS}<script>${DRAW} galleyReady = false; setTimeout(() => { draw(); galleyReady = true }, 20000)</script>`,
  ],
  [
    "a chart with a ready promise",
    `${CANVAS}<script>${DRAW} galleyReady = new Promise((done) => setTimeout(done, 20000)).then(() => draw())</script>`,
  ],
])("%s is on the page", async (_name, body) => {
  const { pdf, pages, summary } = await galley.print({ html: page(body) });
  expect(drawPage(pdf, pages.length).count(isBlue)).toBeGreaterThan(5000);
  expect(summary.findings.filter(({ kind }) => /script|asset/.test(kind))).toEqual([]);
});

test.each([
  ["nothing draws on it", "", "warning", "Nothing was drawn"],
  ["a timer throws", 'setTimeout(() => { throw new RangeError("late") }, 2000)', "error", '"RangeError: late"'],
  ["a promise rejects", 'Promise.reject(new TypeError("no data"))', "error", '"TypeError: no data"'],
])("an empty chart is reported when %s", async (_name, script, severity, message) => {
  const { findings } = await galley.ok("render_pdf", { html: page(`Sales${CANVAS}<script>${script}</script>`) });
  expect(findings).toMatchObject([
    {
      kind: "script_error",
      severity,
      message: expect.stringContaining(message),
      box: { width: expect.closeTo(75, 0) },
    },
  ]);
});

test("a script sees the moment of the first render at every later one", async () => {
  const html = "<body><script>document.body.append(Date.now())</script>";
  const first = await galley.print({ html });
  await expect.poll(() => Date.now() - Number(first.text), { timeout: 5000 }).toBeGreaterThan(3000);
  const later = await galley.print({ document_id: first.id, format: { scale: 2 } }, "rerender_pdf");
  expect(Math.abs(Number(later.text) - Number(first.text))).toBeLessThan(1500);
});
