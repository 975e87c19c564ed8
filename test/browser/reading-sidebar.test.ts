import { expect, test } from "vitest";
import { button, eventually, press, useHost } from "./fixture.ts";
import type { MountedView } from "./host/mounted-view.ts";
import {
  addOutline,
  annotate,
  book,
  boundsOf,
  drag,
  FULLSCREEN,
  heldFile,
  labelPages,
  letterAt,
  pageField,
  readablePage,
  spotOn,
  text,
  webLink,
} from "./reading.ts";
import { expectAccessible, expectUsable } from "./usability.ts";

const fixture = useHost();
const tab = (view: MountedView, name: string) => view.frame.getByRole("tab", { name }).click();

const handbook = () =>
  book(12, async (pdf, sheets) => {
    const at = (page: number, top: number) => ({ Dest: spotOn(sheets[page - 1], top) });
    const birds = [
      { title: "Herons", to: at(5, 40) },
      { title: "Egrets", to: at(5, 300) },
    ];
    addOutline(pdf, [
      { title: "Preface", to: at(1, 40) },
      { title: "Birds", to: at(4, 40), items: birds },
      { title: "Website", to: { A: webLink("https://example.com/").A } },
      { title: "Index", to: at(12, 40) },
    ]);
    labelPages(pdf);
    await pdf.attach(Buffer.from("a,b\n1,2\n"), "counts.csv", { description: "Birds counted" });
    annotate(sheets[9], 150, heldFile(pdf, "../field\u202Enotes.txt", "Seen at dawn"));
    annotate(sheets[0], 250, { Subtype: "Text", T: text("Reviewer"), Contents: text("Which weir?") });
    annotate(sheets[0], 300, { Subtype: "Link", ...at(5, 40) });
  });

test("of 1,200 thumbnails, only those in sight exist or are drawn", async () => {
  const { view } = await fixture.display(await book(1200), { page: 600 }, FULLSCREEN);
  await readablePage(view, 600);
  const drawnBefore = view.callsTo("draw_pages").length;
  await press(view.frame, "Sidebar");
  const list = view.frame.getByRole("listbox");
  await list.getByRole("option", { name: "600", selected: true }).locator(".picture").waitFor();
  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await list.getByRole("option", { name: "1199" }).locator(".picture").click();
  await eventually(() => pageField(view).inputValue()).toBe("1199");
  expect(await list.getByRole("option").count()).toBeLessThan(16);
  expect(view.callsTo("draw_pages").length - drawnBefore).toBeLessThan(14);
  await list.press("ArrowUp");
  await eventually(() => pageField(view).inputValue()).toBe("1197");
});

test("the outline folds, leads to its sections and follows the reader", async () => {
  const { view, chat } = await fixture.display(await handbook(), { page: 7 }, FULLSCREEN);
  await press(view.frame, "Sidebar");
  await tab(view, "Outline");
  const titles = () => view.frame.locator(".entry-title").allTextContents();
  const current = () => view.frame.getByRole("treeitem", { selected: true }).allTextContents();
  await eventually(current).toEqual(["Birds1"]);
  expect(await titles()).toEqual(["Preface", "Birds", "Website", "Index"]);
  await view.frame.getByRole("tree").press("ArrowRight");
  await eventually(current).toEqual(["Egrets2"]);
  await chat.page.keyboard.press("ArrowUp");
  await chat.page.keyboard.press("Enter");
  await eventually(current).toEqual(["Herons2"]);
  expect(await pageField(view).getAttribute("aria-valuenow")).toBe("5");
  await view.frame.getByRole("treeitem", { name: "Birds" }).locator(".fold").click();
  await eventually(titles).toHaveLength(4);
  await view.frame.getByRole("treeitem", { name: "Index" }).click();
  await eventually(current).toEqual(["Index9"]);

  await view.frame.getByRole("treeitem", { name: "Website" }).click();
  expect(await view.frame.getByRole("textbox", { name: "Address" }).inputValue()).toBe("https://example.com/");
  expect(view.links).toEqual([]);
  await press(view.frame, "Open link");
  await eventually(() => view.links).toEqual(["https://example.com/"]);
});

test("attachments of the document and of its annotations are saved by the host", async () => {
  const { view } = await fixture.display(await handbook(), {}, FULLSCREEN);
  await press(view.frame, "Sidebar");
  await tab(view, "Attachments");
  await press(view.frame, "Save counts.csv");
  await press(view.frame, "Save fieldnotes.txt");
  await eventually(() => view.downloads.map(({ uri, bytes }) => `${uri} ${bytes}`).sort()).toEqual([
    "file:///counts.csv a,b\n1,2\n",
    "file:///fieldnotes.txt Seen at dawn",
  ]);
});

test("a host with no download says so, and so does a PDF with nothing to list", async () => {
  const { view } = await fixture.display(await handbook(), { page: 10 }, { withhold: ["downloadFile"] });
  await press(view.frame, "Save fieldnotes.txt");
  await view.frame.locator(".notice").getByText("This app cannot save files.").waitFor();

  const { view: plain } = await fixture.display(await book(1), {}, FULLSCREEN);
  await press(plain.frame, "Sidebar");
  await tab(plain, "Outline");
  await plain.frame.getByText("This PDF has no outline.").waitFor();
  await tab(plain, "Attachments");
  await plain.frame.getByText("This PDF has no attachments.").waitFor();
});

test("the sidebar and a panel never squeeze the pages out between them", async () => {
  const { view } = await fixture.display(await book(4), {}, FULLSCREEN);
  await press(view.frame, "Sidebar");
  await press(view.frame, "Mark up");
  await view.frame.getByRole("listbox").waitFor({ state: "detached" });
  await press(view.frame, "Sidebar");
  await view.frame.getByRole("option", { name: "3" }).click();
  await eventually(async () => (await boundsOf(await readablePage(view, 3))).width).toBeGreaterThan(350);
});

test.each([
  { theme: "light", width: 320, displayMode: "inline" },
  { theme: "dark", width: 320, displayMode: "fullscreen" },
  { theme: "dark", width: 760, displayMode: "inline" },
  { theme: "light", width: 1100, displayMode: "fullscreen" },
  { theme: "dark", width: 640, displayMode: "fullscreen" },
] as const)(
  "accessible and usable: $theme, $displayMode, $width px",
  async ({ width, ...context }) => {
    const { view, chat } = await fixture.display(
      await handbook(),
      {},
      { context, tab: { viewport: { width, height: 640 } } },
    );
    const check = async () => {
      await expectUsable(view);
      await expectAccessible(view);
    };
    await drag(chat.page, await letterAt(view, 1, 0, 0), await letterAt(view, 1, 0, 7));
    await check();
    await press(view.frame, "Ask about this");
    await expectUsable(view);
    await chat.page.keyboard.press("Escape");
    await chat.page.keyboard.press("Escape");
    await press(view.frame, "Note by Reviewer");
    await check();
    await chat.page.keyboard.press("Escape");
    await view.frame.getByRole("link").press("Enter");
    await button(view.frame, "Back to page i").waitFor();
    await press(view.frame, "Search");
    await chat.page.keyboard.type("heron");
    await view.frame.getByText("5 of 12", { exact: true }).waitFor();
    if (context.displayMode === "fullscreen" && width < 720) await press(view.frame, "View options");
    await check();
    if (context.displayMode === "inline") return;

    await press(view.frame, "Sidebar");
    for (const [name, content] of Object.entries({
      Pages: ".item .picture",
      Outline: ".entry-title",
      Attachments: ".attachment",
    })) {
      await tab(view, name);
      await view.frame.locator(content).first().waitFor();
      await check();
    }
    await tab(view, "Pages");
    await view.frame.getByRole("option", { name: "3", exact: true }).click();
    await readablePage(view, 6);
    expect(await view.frame.getByRole("listbox").count()).toBe(width < 600 ? 0 : 1);
  },
  60_000,
);
