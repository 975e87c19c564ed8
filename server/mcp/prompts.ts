import type { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

interface Prompt {
  name: string;
  title: string;
  description: string;
  /** All are optional: the steps ask the person for what is lacking. */
  details: Record<string, string>;
  steps: string[];
}

const CHECK_FINDINGS = "Fix what the result's findings name, by calling render_pdf again with the document_id.";

export const PROMPTS: Prompt[] = [
  {
    name: "generate-invoice",
    title: "Generate an invoice",
    description: "Makes an invoice whose totals Galley works out exactly.",
    details: {
      customer: "Who is billed",
      items: "What is billed, with quantities and prices",
      currency: "Such as EUR",
      details: "Anything else: tax rates, dates, language, payment terms",
    },
    steps: [
      "Make an invoice with Galley.",
      'Call get_template with template_id "invoice" and with_html false, for the data\'s schema and a sample.',
      "Ask me for what is required and not known. Invent no name, address, tax number, tax rate or bank account, and take none from the sample.",
      'Call render_pdf with template_id "invoice" and the data. Give quantities, unit prices and rates, and work out no totals: Galley does that. Set number to "auto" unless I gave one.',
      CHECK_FINDINGS,
      "Tell me the totals from the result. Call finalize_document only once I approve, because it assigns the number and locks the invoice.",
    ],
  },
  {
    name: "create-template",
    title: "Create a template",
    description: "Designs a reusable template, previews it and saves it.",
    details: { purpose: "What the documents are for", style: "Colours, fonts, paper and tone" },
    steps: [
      "Design a reusable template with Galley.",
      "Call list_templates. If a built-in is close, copy it with create_template and from_template_id, and change the copy with update_template and edits.",
      'Otherwise read the guides "handlebars-helpers" and "writing-for-print" with get_info, then call create_template with html and realistic sample_data. Let helpers do all arithmetic and formatting.',
      "Call preview_template with its template_id, once with the sample and once with long names and enough rows for several pages. Fix what the pictures and findings show.",
      "Show me the result with render_pdf, and tell me the template's slug and the data that it takes.",
    ],
  },
  {
    name: "review-document",
    title: "Review a document",
    description: "Checks a document's pages and fixes its layout.",
    details: { document_id: "Default: the latest document", focus: "What to look at most closely" },
    steps: [
      "Review a document that Galley made.",
      "Call get_document for its findings and for what I adjusted. If you have no id, list_documents gives the latest first.",
      'Look at its pages with read_pdf and as "image".',
      `${CHECK_FINDINGS} Change as little as you can, with edits or format, and keep my adjustments, wording and figures.`,
      "Tell me what you changed and what is left.",
    ],
  },
];

function promptText({ steps: [task, ...steps] }: Prompt, details: Record<string, string | undefined>): string {
  const given = Object.entries(details).filter(([, value]) => value);
  return [
    task,
    ...given.map(([name, value]) => `${name}: ${JSON.stringify(value)}`),
    "",
    ...steps.map((step, index) => `${index + 1}. ${step}`),
  ].join("\n");
}

const DEFINITIONS = PROMPTS.map((prompt) => {
  const shape = Object.entries(prompt.details).map(
    ([name, about]) => [name, z.string().optional().describe(about)] as const,
  );
  return { prompt, argsSchema: z.object(Object.fromEntries(shape)) };
});

export function registerPrompts(server: McpServer): void {
  for (const { prompt, argsSchema } of DEFINITIONS) {
    const { name, title, description } = prompt;
    server.registerPrompt(name, { title, description, argsSchema }, (details) => ({
      messages: [{ role: "user", content: { type: "text", text: promptText(prompt, details) } }],
    }));
  }
}
