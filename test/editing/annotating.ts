// A server that can open made-up files, and short ways to edit a document and look at it.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { download, temporaryFolder } from "../support/galley.ts";
import { qpdfCheck } from "../support/judges.ts";
import { sharedGalley } from "../support/shared-galley.ts";

export function annotatingGalley() {
  const root = temporaryFolder();
  const galley = sharedGalley({ args: ["--root", root] });
  afterAll(() => rmSync(root, { recursive: true }));
  let files = 0;
  const file = (bytes: Uint8Array | string, extension: string) => {
    const path = join(root, `${++files}.${extension}`);
    writeFileSync(path, bytes);
    return path;
  };
  const handle = (document_id: string) => ({
    document_id,
    async edit(...operations) {
      const summary = await galley.ok("edit_pdf", { document_id, operations });
      const pdf = await download(summary.url);
      qpdfCheck(pdf);
      return { ...summary, pdf };
    },
    refused: (...operations) => galley.refused("edit_pdf", { document_id, operations }),
    marks: async (...pages: number[]) =>
      (await galley.ok("read_marks", { document_id, pages: pages.length > 0 ? pages : [1] })).annotations,
    render: (input) => galley.print({ document_id, ...input }),
  });
  return {
    galley,
    file,
    async render(html: string, input = {}) {
      const printed = await galley.print({ html, ...input });
      return { ...printed, ...handle(printed.id) };
    },
    open: async (pdf: Uint8Array) => handle((await galley.ok("display_pdf", { path: file(pdf, "pdf") })).document_id),
  };
}

export function boxOfWord({ left, top, right, bottom }) {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export const isYellow = ([red, green, blue]: number[]) => red > 200 && green > 180 && blue < 150;
export const isRed = ([red, green, blue]: number[]) => red > 150 && green < 140 && blue < 140;
export const isBlue = ([red, , blue]: number[]) => blue > red + 50;
export const isDark = (rgb: number[]) => rgb.every((value) => value < 110);
