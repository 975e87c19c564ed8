import { afterAll, beforeAll } from "vitest";
import { download, type Galley, type GalleyOptions, startGalley } from "./galley.ts";
import { readPdf } from "./pdf.ts";

/** One server for the tests of a file or a group. */
export function sharedGalley(options: GalleyOptions = {}) {
  const galley = {
    /** Renders, then reads the PDF behind the result's link. */
    async print(input, tool = "render_pdf") {
      const summary = await galley.ok(tool, input);
      const pdf = await download(summary.url);
      const pages = readPdf(pdf);
      return { summary, id: summary.document_id, pdf, pages, text: pages.map(({ text }) => text).join(" ") };
    },
  } as Galley & { print };
  beforeAll(async () => void Object.assign(galley, await startGalley(options)));
  afterAll(() => galley.close());
  return galley;
}
