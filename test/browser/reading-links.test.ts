import { PDFString } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { button, eventually, press, useHost } from "./fixture.ts";
import {
  annotate,
  book,
  boundsOf,
  drag,
  FULLSCREEN,
  letterAt,
  PAPER,
  pageField,
  pages,
  readablePage,
  spotOn,
  text,
  webLink,
} from "./reading.ts";

const fixture = useHost();
const ADDRESS = "https://example.com/herons?a=1";

test("an internal link goes to its spot, and there is a way back", async () => {
  const pdf = await book(9, (_file, sheets) => {
    annotate(sheets[0], 150, { Subtype: "Link", Dest: spotOn(sheets[6], 300) });
    annotate(sheets[0], 200, { Subtype: "Link", Dest: text("nowhere") });
  });
  const { view, chat } = await fixture.display(pdf, {}, FULLSCREEN);
  const links = view.frame.getByRole("link");
  await links.first().click();
  const [page, pane] = [await boundsOf(await readablePage(view, 7)), await boundsOf(pages(view))];
  expect(Math.abs(page.y + (300 * page.height) / PAPER.height - pane.y - 12)).toBeLessThan(2);
  await press(view.frame, "Back to page 1");
  await eventually(() => pageField(view).inputValue()).toBe("1");

  await links.first().press("Enter");
  await eventually(() => pageField(view).inputValue()).toBe("7");
  await chat.page.keyboard.press("Alt+ArrowLeft");
  await links.last().click();
  await view.frame.locator(".notice").getByText("not in the document").waitFor();
});

test("only web and mail addresses are links, and each is seen before it opens", async () => {
  const pdf = await book(1, (_file, [page]) => {
    annotate(page, 130, webLink(ADDRESS));
    annotate(page, 170, webLink("mailto:office@example.com"));
    for (const url of ["javascript:alert(1)", "file:///notes.txt", "ftp://example.com/", "tel:123"])
      annotate(page, 210, webLink(url));
    annotate(page, 250, { Subtype: "Link", A: { S: "Launch", F: PDFString.of("setup.exe") } });
    annotate(page, 290, {
      Subtype: "Link",
      A: { S: "JavaScript", JS: PDFString.of("app.launchURL('https://example.com/')") },
    });
  });
  const { view, chat } = await fixture.display(pdf, {}, { tab: { hasTouch: true } });
  const link = view.frame.getByRole("link", { name: ADDRESS });
  await link.tap();
  await view.frame.locator(".card").getByText(ADDRESS).waitFor();
  expect(await view.frame.getByRole("link").count()).toBe(2);
  expect(view.links).toEqual([]);
  await press(view.frame, "Open link");
  await eventually(() => view.links).toEqual([ADDRESS]);

  const mail = view.frame.getByRole("link", { name: "mailto:" });
  await mail.hover();
  await view.frame.locator(".card").getByText("mailto:office@example.com").waitFor();
  const { y } = await boundsOf(mail);
  // Across the middle of a letter, as an unsteady hand clicks.
  const letter = await letterAt(view, 1, 2, 3.5);
  await drag(chat.page, { x: letter.x - 1, y: y + 5 }, { x: letter.x + 1, y: y + 5 });
  await eventually(() => view.links).toEqual([ADDRESS, "mailto:office@example.com"]);
});

test("a host that opens no links leaves the address to copy", async () => {
  const pdf = await book(1, (_file, [page]) => annotate(page, 130, webLink(ADDRESS)));
  const { view } = await fixture.display(pdf, {}, { withhold: ["openLinks"] });
  await view.frame.getByRole("link").press("Enter");
  expect(await view.frame.getByRole("textbox", { name: "Address" }).inputValue()).toBe(ADDRESS);
});

test("a note shows its author, text and replies, to the pointer and the keyboard", async () => {
  const pdf = await book(1, (_file, [page]) => {
    const IRT = annotate(page, 150, { Subtype: "Text", T: text("Prüfer"), Contents: text("<b>Check</b> this") });
    annotate(page, 150, { Subtype: "Text", IRT, T: text("Author"), Contents: text("Done") });
  });
  const { view, chat } = await fixture.display(pdf);
  const card = view.frame.locator(".card");
  await button(view.frame, "Note by Prüfer").hover();
  expect(await card.locator("p").allInnerTexts()).toEqual(["Prüfer\n<b>Check</b> this", "Author\nDone"]);
  await chat.page.mouse.move(5, 200);
  await card.waitFor({ state: "detached" });
  await pages(view).press("Tab");
  await card.waitFor();
  await chat.page.keyboard.press("Enter");
  await card.getByRole("button", { name: "Close" }).waitFor();
  await chat.page.keyboard.press("Escape");
  await card.waitFor({ state: "detached" });
});
