import { expect, test } from "vitest";
import { qpdf } from "../support/judges.ts";
import { press, useHost } from "./fixture.ts";
import { expectLikePoppler, finishedPage } from "./pixels.ts";
import { lettered, rawPdf } from "./raw-pdfs.ts";
import { expectAccessible, expectUsable } from "./usability.ts";

const fixture = useHost();

const SECRET = "pässword 7";
const PLAIN = rawPdf([lettered("First"), lettered("Second")]);
const LOCKED = qpdf(PLAIN, ["--encrypt", SECRET, "owner", "256", "--", "-"]);

async function enter(view, password: string) {
  await view.frame.getByLabel("Password").fill(password);
  await view.frame.getByLabel("Password").press("Enter");
}

test("the view asks until the password is right, and tells it to no one but the server", async () => {
  const { view, chat } = await fixture.display(LOCKED, { page: 2 });
  const logged: Promise<unknown>[] = [];
  chat.page.on("console", (message) => logged.push(...message.args().map((value) => value.jsonValue())));
  for (const wrong of ["guess", "guess", "another"]) {
    await enter(view, wrong);
    await view.frame.getByRole("alert").getByText("not the password").waitFor();
  }
  await view.frame.getByLabel("Password").fill(SECRET);
  await press(view.frame, "Open");
  const { page, by } = await finishedPage(view.frame, 2);
  expect(by).toBe("PDF.js");
  await expectLikePoppler(page, PLAIN, 2);
  await press(view.frame, "Previous page");
  expect(await (await finishedPage(view.frame, 1)).page.textContent()).toContain("First");

  await view.flush();
  const kept = await page
    .page()
    .frames()[1]
    .evaluate(() => [localStorage, sessionStorage, document.body.innerHTML]);
  const others = view.calls.filter(({ name }) => ["get_document", "read_pdf_chunk"].includes(name));
  expect(
    JSON.stringify([view.states, view.contexts, view.messages, await Promise.all(logged), kept, others]),
  ).not.toContain(SECRET);
});

test("a password from the model's call is used, and a wrong one is asked for again", async () => {
  const { view, chat, result } = await fixture.display(LOCKED, { password: SECRET });
  expect((await finishedPage(view.frame)).by).toBe("PDF.js");
  await (await chat.show(result, { input: { password: "wrong" } })).frame.getByLabel("Password").waitFor();
});

test("each later revision that needs another password asks for it", async () => {
  const { view, id } = await fixture.display(PLAIN);
  await finishedPage(view.frame);
  const changes = [
    [2, undefined, "one"],
    [3, "one", "two"],
  ] as const;
  for (const [revision, password, next] of changes) {
    await fixture.galley.ok("edit_pdf", {
      document_id: id,
      password,
      operations: [{ type: "encrypt", password: next }],
    });
    await view.frame.getByRole("heading", { name: "This revision needs a password" }).waitFor();
    await enter(view, next);
    const page = view.frame.locator(`.page[data-revision="${revision}"]`);
    await page.locator(".layer > canvas:not(.picture)").waitFor();
    await page.getByText("First").waitFor();
  }
});

test("one Cancel is enough, and the view says why the page is not drawn", async () => {
  const { view, id } = await fixture.display(PLAIN);
  await finishedPage(view.frame);
  await fixture.galley.ok("edit_pdf", { document_id: id, operations: [{ type: "encrypt", password: SECRET }] });
  await press(view.frame, "Cancel");
  await view.frame.locator(".notice").getByText("password").waitFor();
  await press(view.frame, "Next page");
  await enter(view, SECRET);
  expect(await (await finishedPage(view.frame, 2)).page.textContent()).toContain("Second");
});

test.each([
  { theme: "light", displayMode: "inline" },
  { theme: "dark", displayMode: "inline" },
  { theme: "light", displayMode: "fullscreen" },
  { theme: "dark", displayMode: "fullscreen" },
] as const)("the form is accessible at 320 px: $theme, $displayMode", async (context) => {
  const { view } = await fixture.display(LOCKED, {}, { context, tab: { viewport: { width: 320, height: 640 } } });
  await enter(view, "wrong");
  await view.frame.getByText("not the password").waitFor();
  await expectUsable(view);
  await expectAccessible(view);
});
