import type { GuideName } from "../../../shared/tools/templates.ts";

interface Guide {
  title: string;
  description: string;
  load(): Promise<{ GUIDE: string }>;
}

export const GUIDES: Record<GuideName, Guide> = {
  "handlebars-helpers": {
    title: "Handlebars and its helpers",
    description: "Variables, loops and blocks, and the helpers for money, numbers and dates",
    load: () => import("./helpers.ts"),
  },
  format: {
    title: "Page format",
    description: "Paper, margins, scale and the other fields of format and pdf_format",
    load: () => import("./format.ts"),
  },
  "writing-for-print": {
    title: "Writing for print",
    description: "Headers, page numbers, page breaks, contents, carried subtotals and charts",
    load: () => import("./print.ts"),
  },
};

export async function readGuide(name: GuideName): Promise<string> {
  const { title, load } = GUIDES[name];
  return `# ${title}\n\n${(await load()).GUIDE}`;
}
