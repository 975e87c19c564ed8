import { expect, test } from "vitest";
import { alarms, page, table } from "../support/documents.ts";
import { textOf } from "../support/galley.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

test("a fixed footer over the total is quoted and outlined, and the fix works", async () => {
  const body =
    '<div style="break-after:page">One</div><div style="height:calc(100vh - 1lh)"></div><div>TOTAL 4,318.20</div>';
  const { summary, pages } = await galley.print({
    html: page(`${body}<div style="position:fixed;bottom:0">Registered office</div>`),
  });
  const [finding] = summary.findings;
  expect(finding).toMatchObject({
    kind: "overlap",
    severity: "error",
    page: 2,
    message: '"Registered office" is printed over "TOTAL 4,318.20".',
  });
  expect(finding.fix).toContain("footer_html");
  expect(finding.box.y).toBeCloseTo(pages[1].word("4").top, -0.6);
  expect(alarms(await galley.ok("render_pdf", { html: page(body), footer_html: "Registered office" }))).toEqual([]);
});

test.each([
  [730, "Narrow the margins"],
  [794, "Remove the margins"],
  [950, "Turn to landscape"],
  [1300, "Use landscape at 77%"],
])("content %ipx wide is offered %j, which clears the finding", async (width, label) => {
  const { document_id, findings } = await galley.ok("render_pdf", {
    html: page(`<h1>Title</h1><div class="wide" style="width:${width}px;text-align:right">Edge</div>Text`),
  });
  const finding = findings.find(({ kind }) => kind === "shrunk");
  expect(finding).toMatchObject({ message: expect.stringContaining('"div.wide"'), adjustment: { label } });
  expect((await galley.ok("rerender_pdf", { document_id, format: finding.adjustment.format })).findings).toEqual([]);
});

test("content that grows with the page is offered no format, since none would fix it", async () => {
  const { findings } = await galley.ok("render_pdf", {
    html: page('<div style="width:100%;padding:0 40px;border:1px solid">Text</div>'),
  });
  expect(findings).toMatchObject([{ kind: "shrunk", fix: expect.stringContaining("box-sizing") }]);
  expect(findings[0]).not.toHaveProperty("adjustment");
});

test("an adjustment that makes a fault reports it", async () => {
  const { document_id } = await galley.ok("render_pdf", { html: page("Readable text") });
  const { findings } = await galley.ok("rerender_pdf", { document_id, format: { scale: 0.3 } });
  expect(findings).toMatchObject([{ kind: "unreadable", adjustment: { format: { scale: 1 } } }]);
});

test("a flood of faults stays a small result, worst first, with every repeat counted", async () => {
  const faults = Array.from(
    { length: 300 },
    (_, index) => `<p>{{field${index}}} <img src="${index % 100}.png"> <span style="color:#ddd">faint</span></p>`,
  );
  const result = await galley.call("render_pdf", { html: page(`${faults.join("")}${table(1)}Lorem ipsum`) });
  const { findings } = result.structuredContent;
  const total = (kind: string) =>
    findings.filter((finding) => finding.kind === kind).reduce((sum, { count = 1 }) => sum + count, 0);
  expect([total("placeholder"), total("unreadable")]).toEqual([301, 300]);
  expect(findings.map(({ severity }) => severity).join()).toMatch(/^(error,)+warning(,info)*$/);
  expect(findings.length).toBeLessThanOrEqual(12);
  expect(textOf(result).length).toBeLessThan(3500);
});

test.each([
  ["<p>Total due: €9,372.00</p>", "warning"],
  ["<p>Yours sincerely,</p><p>A. Sample</p>", "warning"],
  ["<p>total of 12 sites were visited.</p>", "info"],
  ["<p>Total commitment is what we offer.</p>", "info"],
])("a last page with only %s is a %s, and the fit clears it", async (ending, severity) => {
  const { document_id, findings } = await galley.ok("render_pdf", {
    html: page(`<div style="height:255mm">Text</div>${ending}`),
  });
  expect(findings).toMatchObject([{ kind: "stranded", page: 2, severity }]);
  expect((await galley.ok("rerender_pdf", { document_id, format: findings[0].adjustment.format })).findings).toEqual(
    [],
  );
});
