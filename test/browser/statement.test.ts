import { expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { readPdf } from "../support/pdf.ts";
import { drawnPage, eventually, marginSlider, press, useHost } from "./fixture.ts";

const fixture = useHost();

test("a long statement is squeezed onto fewer pages in the view, and the next one starts that way", async () => {
  const lines = Array.from({ length: 140 }, (_, index) => ({ description: `Entry ${index + 1}`, debit: "10.00" }));
  const statement = {
    template_id: "statement",
    data: { currency: "EUR", lines },
    format: { margins: { top: "45mm", bottom: "45mm" } },
  };
  const { view, id } = await fixture.open(statement);
  const before = await fixture.stored(id);
  await press(view.frame, "Next page");
  await press(view.frame, "Adjust");
  await marginSlider(view.frame).fill("12");
  expect(await (await drawnPage(view.frame, 2, 2)).textContent()).toContain("Brought forward");

  const { page_count, url, findings } = await fixture.stored(id);
  expect(page_count).toBeLessThan(before.page_count);
  await eventually(() => view.contexts.at(-1)).toContain(`revision 2, ${page_count} pages`);
  const pages = readPdf(await download(url));
  for (const { text } of pages.slice(0, -1)) {
    const entries = Number(text.match(/(?<=Entry )\d+/g).at(-1));
    expect(text).toContain(`Carried forward €${(entries * 10).toLocaleString("en")}.00`);
  }
  expect(pages.at(-1).text).toMatch(/Entry 140.*Closing balance €1,400.00/);
  expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);

  await press(view.frame, "Save to template");
  await eventually(() => view.contexts.at(-1)).toContain("template");
  expect((await fixture.galley.ok("render_pdf", { ...statement, format: undefined })).page_count).toBe(page_count);
});
