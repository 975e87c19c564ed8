import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { FrameLocator, Locator, Page } from "playwright-core";
import sharp from "sharp";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import type { Finding } from "../../shared/findings.ts";
import type { Summary } from "../../shared/summary.ts";
import { download, type Galley, type GalleyOptions, startGalley, temporaryFolder } from "../support/galley.ts";
import { startReplicas, USES_REPLICAS } from "../support/replicas.ts";
import type { Chat } from "./host/chat.ts";
import type { MountedView } from "./host/mounted-view.ts";
import { TestHost } from "./host/test-host.ts";

type Root = FrameLocator | Page;
type ShowOptions = Parameters<Chat["show"]>[1] & { tab?: Parameters<TestHost["openChat"]>[0] };

interface Rendered {
  id: string;
  result: CallToolResult;
}

interface DisplayArguments {
  page?: number;
  search?: string;
  password?: string;
  filename?: string;
}

interface Fixture {
  galley: Galley;
  /** The server's root, over stdio. */
  root: string;
  host: TestHost;
  render(args: Record<string, unknown>): Promise<Rendered>;
  /** Renders, opens a chat, and waits until the view can be used. */
  open(args: Record<string, unknown>, options?: ShowOptions): Promise<Rendered & { chat: Chat; view: MountedView }>;
  /** Calls `display_pdf` on these bytes, with no view. */
  store(pdf: Uint8Array, args?: DisplayArguments): Promise<Rendered>;
  /** Shows these bytes in a chat, and waits until the view can be used or asks for the password. */
  display(
    pdf: Uint8Array,
    args?: DisplayArguments,
    options?: ShowOptions,
  ): Promise<Rendered & { chat: Chat; view: MountedView }>;
  stored(id: string): Promise<Summary>;
}

/** A real server and a test host for one file. Every test also fails on any fault that the host records. */
export function useHost(options: GalleyOptions = { showsViews: true }): Fixture {
  const make = async (tool: string, args: Record<string, unknown>): Promise<Rendered> => {
    const result = (await fixture.galley.call(tool, args)) as CallToolResult;
    expect(result.isError, JSON.stringify(result.content)).toBeFalsy();
    return { result, id: (result.structuredContent as Summary).document_id };
  };
  const fixture = {
    render: (args) => make("render_pdf", args),
    store(pdf, { filename = "sample.pdf", ...args } = {}) {
      const path = join(mkdtempSync(join(fixture.root, "pdf-")), filename);
      writeFileSync(path, pdf);
      return make("display_pdf", { path, ...args });
    },
    async display(pdf, args = {}, showOptions) {
      const [stored, chat] = await Promise.all([fixture.store(pdf, args), fixture.host.openChat(showOptions?.tab)]);
      const view = await chat.show(stored.result, { input: { ...args }, ...showOptions });
      const named = view.frame.getByRole("heading", { name: (stored.result.structuredContent as Summary).filename });
      await named.or(view.frame.locator(".password-form")).first().waitFor();
      return { ...stored, chat, view };
    },
    async open(args, showOptions) {
      const [rendered, chat] = await Promise.all([fixture.render(args), fixture.host.openChat(showOptions?.tab)]);
      const view = await chat.show(rendered.result, showOptions);
      await view.frame.getByRole("button", { name: "Adjust", disabled: false }).waitFor();
      return { ...rendered, chat, view };
    },
    stored: async (id) => (await fixture.galley.ok("get_document", { document_id: id })) as Summary,
  } as Fixture;

  beforeAll(async () => {
    fixture.root = temporaryFolder();
    const roots = options.transport === "http" ? [] : ["--root", fixture.root];
    fixture.galley = await (USES_REPLICAS ? startReplicas : startGalley)({
      ...options,
      args: [...roots, ...(options.args ?? [])],
    });
    fixture.host = await TestHost.start(fixture.galley.client, "render_pdf");
  });
  afterEach(async () => {
    await fixture.host.closeTabs();
    expect(fixture.host.faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await Promise.all([fixture.host?.close(), fixture.galley?.close()]);
    rmSync(fixture.root, { recursive: true, force: true });
  });
  return fixture;
}

export function eventually<Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read, { timeout: 10_000, interval: 20 });
}

/** Over HTTP no two links are alike, so this compares what they lead to. */
export async function expectLinkTo({ url }: Summary, text: string): Promise<void> {
  expect(await download(/Link: (\S+)/.exec(text)?.[1] ?? "")).toEqual(await download(url));
}

export function button(root: Root, name: string): Locator {
  return root.getByRole("button", { name });
}

export function press(root: Root, name: string): Promise<void> {
  return button(root, name).click();
}

export function choose(root: Root, name: string): Promise<void> {
  return root.getByRole("radio", { name }).check();
}

export function marginSlider(root: Root): Locator {
  return root.getByRole("slider", { name: "Margins" });
}

/** Waits for a page of this revision, as a picture or drawn by PDF.js. */
export async function shownPage(root: Root, page: number, revision: number | "draft"): Promise<Locator> {
  const locator = root.locator(`[data-page="${page}"][data-revision="${revision}"]`);
  await locator.waitFor();
  return locator;
}

/** Waits for PDF.js to have drawn a page of this revision. */
export async function drawnPage(root: Root, page: number, revision: number): Promise<Locator> {
  const locator = await shownPage(root, page, revision);
  await locator.locator("canvas:not(.picture)").waitFor();
  return locator;
}

/** Checks, on a screenshot, how far the red bar of `barPages` is from the paper's left edge. */
export async function expectLeftMargin(page: Locator, marginMm: number, paperWidthMm = 210): Promise<void> {
  const { data, info } = await sharp(await page.screenshot())
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  let left = Number.POSITIVE_INFINITY;
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    const isRed = data.readUInt8(pixel * 3) > 200 && data.readUInt8(pixel * 3 + 1) < 100;
    if (isRed) left = Math.min(left, pixel % info.width);
  }
  const mmPerPixel = paperWidthMm / info.width;
  expect(Math.abs(left * mmPerPixel - marginMm), `margin of ${left * mmPerPixel} mm`).toBeLessThan(2.5 * mmPerPixel);
}

/** Gives each revision these findings in place of the server's. */
export function withFindings(findingsOf: (revision: number) => Finding[]): (view: MountedView) => void {
  return (view) => {
    view.intercept = async (_call, forward) => {
      const result = await forward();
      const summary = result.structuredContent as Partial<Summary> | undefined;
      if (summary?.findings && summary.revision) summary.findings = findingsOf(summary.revision);
      return result;
    };
  };
}
