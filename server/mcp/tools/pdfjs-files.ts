import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { invalid } from "../../../shared/errors.ts";
import {
  pageTextInput,
  pageTextOutput,
  type ViewerFile,
  viewerFileInput,
  viewerFileOutput,
} from "../../../shared/tools/resources.ts";
import { plural, quote } from "../../../shared/wording.ts";
import { storedPdf } from "../../documents/bytes.ts";
import { findRevision } from "../../documents/lookup.ts";
import { builtFile } from "../../package-files.ts";
import { defineTool, READS, type Tool } from "../tool.ts";

/** Only a name that the build put in the folder is ever made into a path. */
async function readViewerFile({ kind, name }: ViewerFile): Promise<{ bytes: string }> {
  const folder = join(dirname(builtFile("pdfjs/LICENSE")), kind);
  const file = (await readdir(folder)).find((candidate) => candidate === `${name}.gz`);
  if (!file) throw invalid(`name: PDF.js has no ${kind} called ${quote(name)}.`);
  return { bytes: await readFile(join(folder, file), "base64") };
}

export const RESOURCE_TOOLS: Tool[] = [
  defineTool({
    name: "read_viewer_file",
    title: "Read a file for PDF.js",
    description: "For the view: a character map, a font or an image decoder.",
    seenBy: ["app"],
    annotations: READS,
    input: viewerFileInput,
    output: viewerFileOutput,
    run: (_services, _caller, input) => readViewerFile(input),
    text: () => "The file is in the structured result.",
  }),
  defineTool({
    name: "read_page_text",
    title: "Read a page's words",
    description: "For the view: the words of a page that the server draws, with their places.",
    seenBy: ["app"],
    annotations: READS,
    input: pageTextInput,
    output: pageTextOutput,
    async run(services, caller, input) {
      const pdf = await storedPdf(services, await findRevision(services, caller, input));
      const { password, page, offset } = input;
      return services.workers.run("readWords", { pdf, password, page, offset });
    },
    text: ({ words }) => `${plural(words.length, "word")}.`,
  }),
];
