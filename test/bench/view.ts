// Both viewers show the same files in the same test host.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { TestHost } from "../browser/host/test-host.ts";
import { download, startGalley, temporaryFolder } from "../support/galley.ts";
import { invoice, ROWS_FOR } from "./documents.ts";
import { connectOverStdio, LENIENT_POLICY, peerCommand } from "./peer.ts";
import { median, printHeading, printRow, race } from "./timing.ts";

const ROUNDS = 7;
const SLIDER_MOVES = 9;

/** In the chat, notes when the frame is made. In the frame, notes the first animation frame with ink on a canvas. */
const WATCH = `{
  const now = () => performance.timeOrigin + performance.now();
  const hasInk = (canvas) => {
    if (!canvas.checkVisibility() || canvas.width < 200) return false;
    const probe = new OffscreenCanvas(64, 64).getContext("2d");
    probe.drawImage(canvas, 0, 0, 64, 64);
    return probe.getImageData(0, 0, 64, 64).data.some((value, at, all) => at % 4 === 0 && value < 200 && all[at + 3]);
  };
  window.seenAt = new Promise((resolve) => {
    const look = () => ([...document.querySelectorAll("canvas")].some(hasInk) ? resolve(now()) : requestAnimationFrame(look));
    if (parent !== window) look();
    else new MutationObserver(() => document.querySelector("iframe") && resolve(now())).observe(document, { childList: true, subtree: true });
  });
}`;

/** From one step of the slider to the first animation frame that has another picture of the page. */
const MOVE_SLIDER = `new Promise((resolve) => {
  const [slider, before] = [document.querySelector("input[type=range]"), document.querySelector(".page canvas")];
  const startedAt = performance.now();
  slider.stepUp();
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  const look = () => (before.isConnected ? requestAnimationFrame(look) : resolve(performance.now() - startedAt));
  look();
})`;

async function show(host: TestHost, result, input = {}, delayMs = 0) {
  const chat = await host.openChat({}, WATCH);
  const prepare = (view) => {
    if (delayMs > 0) view.intercept = (_call, forward) => delay(delayMs).then(forward);
  };
  const view = await chat.show(result, { input, prepare });
  const frame = chat.page.frame({ name: "view-1" });
  const [madeAt, shownAt] = await Promise.all([chat.page.evaluate("seenAt"), frame.evaluate("seenAt")]);
  return { view, frame, time: shownAt - madeAt };
}

async function firstPage(host: TestHost, result, input, delayMs: number) {
  const { time } = await show(host, result, input, delayMs);
  await host.closeTabs();
  return time;
}

async function timeSlider(host: TestHost, result) {
  const { view, frame } = await show(host, result);
  await view.frame.getByRole("button", { name: "Adjust", disabled: false }).click();
  await view.frame.getByRole("slider", { name: "Margins" }).waitFor();
  const times = [];
  for (let revision = 1; revision <= SLIDER_MOVES; revision++) {
    await view.frame.locator(`.page[data-revision="${revision}"] canvas:not(.picture)`).waitFor();
    await delay(300);
    times.push(await frame.evaluate(MOVE_SLIDER));
  }
  await host.closeTabs();
  return median(times);
}

export async function benchView(baseline) {
  const root = temporaryFolder();
  const galley = await startGalley({ showsViews: true, args: ["--root", root] });
  const peer = await connectOverStdio(peerCommand(root));
  const ours = await TestHost.start(galley.client, "render_pdf");
  const theirs = await TestHost.start(peer, "display_pdf", LENIENT_POLICY);

  const render = (pages: number) => galley.call("render_pdf", { html: invoice(ROWS_FOR[pages]) });
  const raceViewers = async (pages: number, delayMs = 0) => {
    let result: CallToolResult;
    const showInPeer = async () => {
      result = await render(pages);
      const url = join(root, `${result.structuredContent.document_id}.pdf`);
      writeFileSync(url, await download(result.structuredContent.url));
      // A long file is opened by both, as someone else's would be.
      if (pages > 14) result = await galley.call("display_pdf", { path: url });
      return firstPage(theirs, await peer.callTool({ name: "display_pdf", arguments: { url } }), { url }, delayMs);
    };
    return race({ peer: showInPeer, galley: () => firstPage(ours, result, {}, delayMs) }, ROUNDS);
  };

  printHeading("View", "Peer");
  const short = await raceViewers(1);
  printRow("First page visible", short.peer, short.galley);
  const delayed = await raceViewers(1, 100);
  printRow("The same, with 100 ms added to each call", delayed.peer, delayed.galley);
  const long = await raceViewers(200);
  printRow("First page of a 200-page file", long.peer, long.galley);
  for (const pages of [1, 14]) {
    const { print } = await race({ print: () => baseline.print(invoice(ROWS_FOR[pages])) }, 9);
    const shown = pages === 1 ? short : await raceViewers(pages);
    const step = `Slider to new page, ${pages} page${pages > 1 ? "s" : ""}`;
    printRow(step, print + shown.peer, await timeSlider(ours, await render(pages)));
  }
  const [peerBytes, ourBytes] = [theirs, ours].map(({ viewHtml }) => Buffer.byteLength(viewHtml));
  const kB = (bytes: number) => `${Math.round(bytes / 1000)} kB`;
  console.log(`| HTML | ${kB(peerBytes)} | ${kB(ourBytes)} | ${(peerBytes / ourBytes).toFixed(2)}× |`);

  await Promise.all([ours.close(), theirs.close()]);
  await Promise.all([galley.close(), peer.close()]);
  rmSync(root, { recursive: true });
}
