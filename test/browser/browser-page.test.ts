import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { barPages } from "./documents.ts";
import { button, drawnPage, expectLeftMargin, marginSlider, press, useHost } from "./fixture.ts";

const fixture = useHost({ transport: "http", era: "modern", showsViews: false });

async function visit() {
  const { id } = await fixture.render({ html: barPages(2), filename: "bars.pdf" });
  const page = await fixture.host.openTab({ viewport: { width: 1000, height: 1300 }, colorScheme: "dark" });
  await page.goto(String((await fixture.stored(id)).view_url));
  await drawnPage(page, 1, 1);
  return { id, page };
}

test("view_url fills the window, adjusts and downloads with no host", async () => {
  const { id, page } = await visit();
  expect(await page.locator("main").boundingBox()).toEqual({ x: 0, y: 0, width: 1000, height: 1300 });
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(38, 38, 36)");
  expect(await page.title()).toBe("bars.pdf");
  expect(await button(page, "Use this version").count()).toBe(0);

  await press(page, "Adjust");
  await marginSlider(page).fill("35");
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  await expectLeftMargin(await drawnPage(page, 1, 2), 35);
  expect(saved.suggestedFilename()).toBe("bars.pdf");
  expect(await readFile(await saved.path())).toEqual(await download((await fixture.stored(id)).url));

  await page.reload();
  await expectLeftMargin(await drawnPage(page, 1, 2), 35);
});

test("a link that stops being valid says so", async () => {
  const { page } = await visit();
  await page.route("**/tools/*", (route) =>
    route.continue({ url: route.request().url().replace("/tools/", "x/tools/") }),
  );
  await press(page, "Adjust");
  await page.getByRole("heading", { name: "can no longer be opened" }).waitFor();
});
