import { describe, expect, test } from "vitest";
import { render } from "../../server/documents/render.ts";
import { CALLER, startServices } from "../support/in-process.ts";
import { browserOf, isAlive, renderersOf } from "../support/processes.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const ENDLESS = "<script>for (;;);</script>";

describe("the server", () => {
  const galley = sharedGalley({ env: { GALLEY_LOG: "silent" } });
  const expectToPrint = async () => expect((await galley.print({ html: "Fine" })).text).toBe("Fine");
  const spinning = () => renderersOf(galley.pid).filter(({ state }) => state.startsWith("R"));

  test("stops scripts that never end, and prints others meanwhile", async () => {
    const late = "<script>setTimeout(() => { for (;;); }, 2000)</script>";
    const atPrint = "<script>onbeforeprint = () => { for (;;); }</script>";
    const refusals = Promise.all([ENDLESS, late, atPrint].map((html) => galley.refused("render_pdf", { html })));
    await expectToPrint();
    for (const refusal of await refusals) expect(refusal).toMatch(/^html: a script was still running.*remove it/);
    await expect.poll(spinning, { timeout: 10_000 }).toEqual([]);
    await expectToPrint();
  });

  test("stops the work of a cancelled call and stores nothing", async () => {
    const cancel = new AbortController();
    const input = { html: ENDLESS, filename: "cancelled" };
    const call = galley.client.callTool({ name: "render_pdf", arguments: input }, { signal: cancel.signal });
    await expect.poll(spinning).not.toEqual([]);
    cancel.abort();
    await expect(call).rejects.toThrow();
    await expect.poll(spinning, { timeout: 5000 }).toEqual([]);
    expect((await galley.ok("list_documents", { query: "cancelled" })).documents).toEqual([]);
  });

  test.each([
    "location.href = 'about:blank'",
    "setTimeout(() => { location.href = 'about:blank' }, 50)",
    "onload = () => location.reload()",
    "location.hash = 'end'",
  ])("prints the whole document although a script says %s", async (script) => {
    expect((await galley.print({ html: `<p>Before</p><script>${script}</script><p>After</p>` })).text).toBe(
      "Before After",
    );
  });

  test.each(["SIGKILL", "SIGSTOP"])("replaces a browser after %s", async (signal) => {
    await expectToPrint();
    const browser = browserOf(galley.pid);
    process.kill(browser, signal);
    await expectToPrint();
    await expect.poll(() => isAlive(browser)).toBe(false);
  });

  test("replaces tabs that crashed", async () => {
    await expectToPrint();
    for (const { pid } of renderersOf(galley.pid)) process.kill(pid, "SIGKILL");
    await expectToPrint();
  });
});

test("a full queue refuses at once, and the deadline covers the wait", async () => {
  const { services, close } = await startServices(undefined, { concurrency: 1, queued: 1, renderMs: 8000 });
  await render(services, CALLER, { html: "Warm" });
  const order: string[] = [];
  const start = (html: string) => render(services, CALLER, { html }).catch((error) => order.push(error.code));
  await Promise.all([ENDLESS, ENDLESS, "Third"].map(start));
  expect(order).toEqual(["busy", "timeout", "timeout"]);
  expect((await render(services, CALLER, { html: "Fine" })).page_count).toBe(1);
  await close();
});
