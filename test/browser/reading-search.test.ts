import { expect, test } from "vitest";
import { button, eventually, press, useHost } from "./fixture.ts";
import type { MountedView } from "./host/mounted-view.ts";
import { book, boundsOf, FULLSCREEN, letterAt, linesOf, pageField, pages, readablePage } from "./reading.ts";

const fixture = useHost();
const field = (view: MountedView) => view.frame.getByRole("searchbox", { name: "Search the document" });
const count = (view: MountedView) => view.frame.locator(".search-count").textContent();

test("inline, search starts from the page in view, marks the words and wraps round", async () => {
  const { view, chat } = await fixture.display(await book(4), { page: 3 });
  await readablePage(view, 3);
  await pages(view).press("Control+f");
  await chat.page.keyboard.type("HERON");
  await eventually(() => count(view)).toBe("3 of 4");
  expect(view.callsTo("search_pdf")[0]).toMatchObject({ from_page: 3 });
  const mark = await boundsOf(view.frame.locator(".match.current"));
  const [start, end] = [await letterAt(view, 3, 1, 2), await letterAt(view, 3, 1, 7)];
  expect(Math.abs(mark.x - start.x)).toBeLessThan(2);
  expect(Math.abs(mark.x + mark.width - end.x)).toBeLessThan(2);
  expect(Math.abs(mark.y + mark.height / 2 - start.y)).toBeLessThan(3);

  for (const [key, page] of [
    ["Enter", 4],
    ["F3", 1],
    ["Control+g", 2],
    ["Shift+Enter", 1],
  ] as const) {
    await chat.page.keyboard.press(key);
    await eventually(() => count(view)).toBe(`${page} of 4`);
    await view.frame.locator(`[data-page="${page}"] .match.current`).waitFor();
  }
  await field(view).fill("kingfisher");
  await eventually(() => count(view)).toBe("No results");
  expect(await button(view.frame, "Next match").isDisabled()).toBe(true);
  await field(view).fill("weir");
  await view.frame.locator(".match").waitFor();
  await chat.page.keyboard.press("Escape");
  await view.frame.locator(".match").waitFor({ state: "detached" });
  expect(await view.frame.locator(":focus").getAttribute("id")).toBe("search-toggle");
});

test("the count grows while the search runs, and an answer to earlier words is dropped", async () => {
  const { view } = await fixture.display(await book(10), { page: 8 }, FULLSCREEN);
  const rest = view.hold("search_pdf", (args) => args.from_page === 1);
  await press(view.frame, "Search");
  await field(view).fill("heron");
  await eventually(() => count(view)).toBe("1 of 3+");
  await rest.release();
  await eventually(() => count(view)).toBe("8 of 10");

  const stale = view.hold("search_pdf", (args) => args.search === "sheet");
  await field(view).fill("sheet");
  await stale.arrived;
  await field(view).fill("sheet 2");
  await eventually(() => count(view)).toBe("1 of 1");
  await stale.release();
  expect(await count(view)).toBe("1 of 1");
  expect(await pageField(view).inputValue()).toBe("2");
});

test("it opens at the agent's search, without taking the keyboard", async () => {
  const pdf = await book(30, undefined, (page) => (page === 21 ? ["An otter"] : linesOf(page)));
  const { view } = await fixture.display(pdf, { search: "otter" });
  await view.frame.locator('[data-page="21"] .match.current').waitFor();
  expect(await field(view).inputValue()).toBe("otter");
  expect(await view.frame.locator(":focus").count()).toBe(0);
});

test("a new revision is searched again", async () => {
  const { view, id } = await fixture.display(await book(5), { search: "heron" });
  await eventually(() => count(view)).toBe("1 of 5");
  const operations = [{ type: "delete_pages", pages: "5" }];
  await fixture.galley.ok("edit_pdf", { document_id: id, operations });
  await eventually(() => count(view)).toMatch(/ of 4$/);
});

test("a search that fails says so, and Enter tries again", async () => {
  const { view } = await fixture.display(await book(2));
  view.intercept = (call, forward) => (call.name === "search_pdf" ? Promise.reject(new Error("Lost")) : forward());
  await press(view.frame, "Search");
  await field(view).fill("heron");
  await eventually(() => count(view)).toBe("Failed");
  view.intercept = (_call, forward) => forward();
  await field(view).press("Enter");
  await eventually(() => count(view)).toBe("1 of 2");
});
