import type { z } from "zod";
import { GalleyError } from "../../../shared/errors.ts";
import { readMarksInput, readMarksOutput } from "../../../shared/tools/editing.ts";
import { plural } from "../../../shared/wording.ts";
import { pagesOf } from "../../documents/bytes.ts";
import { findRevision } from "../../documents/lookup.ts";
import { selectPages } from "../../documents/page-selection.ts";
import type { Caller, Services } from "../../documents/services.ts";
import { defineTool, READS, type Tool } from "../tool.ts";

type Marks = z.infer<typeof readMarksOutput>;

/** Hosts drop or cut a result that is much longer. */
const MOST_CHARACTERS = 140_000;

/** Where there are too many, the longest are left out: they are lists of thousands of options, and essays. */
function fitted(marks: Marks): Marks {
  const sized = [...marks.fields, ...marks.annotations].map((mark) => ({
    mark,
    size: JSON.stringify(mark).length + 1,
  }));
  const kept = new Set<unknown>();
  let room = MOST_CHARACTERS - 200;
  for (const { mark, size } of sized.sort((a, b) => a.size - b.size)) {
    room -= size;
    if (room >= 0) kept.add(mark);
  }
  if (kept.size === sized.length) return marks;
  return {
    revision: marks.revision,
    fields: marks.fields.filter((field) => kept.has(field)),
    annotations: marks.annotations.filter((annotation) => kept.has(annotation)),
    omitted: sized.length - kept.size,
  };
}

async function readMarks(services: Services, caller: Caller, input: z.infer<typeof readMarksInput>): Promise<Marks> {
  const found = await findRevision(services, caller, input);
  const { pdf, pageCount } = await pagesOf(services, found, input.password);
  const pages = selectPages(input.pages, pageCount);
  const request = { pdf, password: input.password, pages };
  const [fields, annotations] = await Promise.all([
    services.workers.run("listFields", request),
    services.workers.run("listAnnotations", request),
  ]);
  const all = { revision: found.revision.number, fields, annotations };
  const marks = fitted(all);
  if (marks !== all && pages.length > 1) {
    throw new GalleyError("too_large", "pages: these have too many fields and annotations. Ask for one at a time.");
  }
  return marks;
}

export const MARK_TOOLS: Tool[] = [
  defineTool({
    name: "read_marks",
    title: "List fields and annotations",
    description: "Gives the view the form fields and annotations of some pages.",
    seenBy: ["app"],
    annotations: READS,
    input: readMarksInput,
    output: readMarksOutput,
    run: readMarks,
    text: ({ fields, annotations, omitted }) =>
      `${plural(fields.length, "field")}, ${plural(annotations.length, "annotation")}${omitted ? `; ${omitted} too long to list` : ""}`,
  }),
];
