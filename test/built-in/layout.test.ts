import { describe, expect, test } from "vitest";
import { BUILT_INS } from "../../server/templates/built-in/index.ts";
import { alarms } from "../support/documents.ts";
import { sharedGalley } from "../support/shared-galley.ts";
import { logo, stressData } from "./stress-data.ts";

const galley = sharedGalley();

describe.each(BUILT_INS.map(({ id, sampleData }) => [id, sampleData]))("%s", (template_id, sampleData) => {
  const findings = async (data, format_preset) =>
    (await galley.ok("render_pdf", { template_id, data, format_preset })).findings;

  test.each(["a4", "letter"])("the sample has no finding on %s", async (paper) => {
    expect(await findings(sampleData, paper)).toEqual([]);
  });

  test.each([
    [1, "a4", { logo: logo(2000, 100), accent_color: "yellow", locale: "de" }],
    [1, "letter", { locale: "ar-EG" }],
    [30, "a4", { accent_color: "#fff", locale: "es" }],
    [30, "letter", { logo: logo(100, 900), accent_color: "#888", locale: "fr" }],
    [300, "a4", { locale: "ar", logo: logo(16, 16) }],
    [300, "letter", {}],
  ])("%i rows with long names fit %s", async (count, paper, more) => {
    expect(alarms({ findings: await findings(stressData(template_id, count, more), paper) })).toEqual([]);
  });
});

test.each(["a4-landscape", "letter-landscape"])("a crowded certificate stays on one %s page", async (format_preset) => {
  const data = stressData("certificate", 4, { logo: logo(100, 100) });
  expect(await galley.ok("render_pdf", { template_id: "certificate", data, format_preset })).toMatchObject({
    page_count: 1,
    findings: [],
  });
});

test.each([
  ["invoice", { notes: "A long note that needs pages of its own. ".repeat(300) }],
  ["statement", { lines: [] }],
])("%s copes with too much or too little", async (template_id, more) => {
  expect(alarms(await galley.ok("render_pdf", { template_id, data: stressData(template_id, 8, more) }))).toEqual([]);
});
