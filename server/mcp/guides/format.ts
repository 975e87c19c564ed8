import { formatChangeSchema } from "../../../shared/format.ts";
import { DEFAULT_MARGINS_MM, PAPER_SIZES } from "../../../shared/paper.ts";
import { fieldTable, markdownTable } from "../field-table.ts";

const papers = Object.entries(PAPER_SIZES).map(([name, { width, height }]) => [name, `${width} × ${height}`]);

export const GUIDE = `The same object is \`format\` in render_pdf and \`pdf_format\` in a template:

\`\`\`json
{ "preset": "letter", "margins": { "top": "25mm", "left": "0.75in" }, "font_size": "11pt" }
\`\`\`

For each field, the first of these wins:

1. The call, or the person's control in the view.
2. The template's saved format.
3. The document's own CSS, \`@page\` included.
4. A4, with ${DEFAULT_MARGINS_MM.top}mm above and below and ${DEFAULT_MARGINS_MM.left}mm at the sides.

A revision keeps every field that it omits, and null unsets one. Lengths need a unit. Fonts, colours and alignment
take CSS values and are set on the body. \`format_preset\` is short for \`format.preset\`.

${fieldTable(formatChangeSchema)}

${markdownTable(["Preset", "Millimetres"], papers)}
`;
