import { z } from "zod";
import { GalleyError } from "../../../shared/errors.ts";
import { parseInput } from "../../../shared/parse-input.ts";
import { type Summary, summarySchema } from "../../../shared/summary.ts";
import { renderOutput } from "../../../shared/tools/documents.ts";
import { findRevision } from "../../documents/lookup.ts";
import { pdfResponse } from "../../http/pdf-response.ts";
import { admitLink } from "../../tenancy/admit.ts";
import { missing } from "../errors.ts";
import { KEY_HEADER, REPLAY_HEADER, renderOnce } from "../idempotency.ts";
import { withNamesake } from "../namesake.ts";
import { withPeerFormat } from "../peer-input.ts";
import { type Arguments, argumentsOf, BASE_PATH, type Call, type OpenRoute, route } from "../route.ts";

const SOURCES = ["template_id", "html", "markdown", "document_id", "from_document_id"];

const deliveryInput = z.object({
  delivery: z.enum(["url", "base64"]).optional().describe("Answer JSON, with a link or the bytes. Default: the PDF"),
});

const FACT_HEADERS = {
  "Galley-Document-Id": ["The stored document", ({ document_id: id }) => id],
  "Galley-Revision": ["Its revision", ({ revision }) => revision],
  "Galley-Page-Count": ["How many pages it has", ({ page_count: pages }) => pages],
  "Galley-Findings": ["How many layout faults were found. The document lists them", ({ findings }) => findings.length],
} satisfies Record<string, [description: string, value: (summary: Summary) => string | number]>;

function adapt(input: Arguments): Arguments {
  const { template_id: templateId, html, ...rest } = withPeerFormat(input, "format");
  if (templateId) return { ...rest, template_id: templateId };
  return html === undefined ? rest : { ...rest, html };
}

/** The same signed link, at the address where PDF4.dev's clients expect it. */
function renderUrl({ url, document_id: id }: Summary): string {
  return url.replace("/pdf/", `${BASE_PATH}/renders/${id}?token=`);
}

async function answer(call: Call): Promise<unknown> {
  const { services, caller, context, input } = call;
  if (!SOURCES.some((name) => input[name] !== undefined)) throw missing("Give template_id, html or markdown.");
  const { delivery } = parseInput(deliveryInput, input);
  const summary = await renderOnce(call, { ...input, delivery: undefined }).catch(async (error: unknown) => {
    throw await withNamesake(call, error);
  });
  for (const [name, [, value]] of Object.entries(FACT_HEADERS)) context.header(name, `${value(summary)}`);
  if (delivery === "url") return { ...summary, url: renderUrl(summary) };
  const found = await findRevision(services, caller, summary);
  if (!delivery) return pdfResponse(services, context, found);
  // The tool's limit on base64 protects a model's context, which a program does not have.
  const pdf = await services.store.blobs.read(found.key, found.revision.pdf);
  return { ...summary, url: renderUrl(summary), pdf_base64: Buffer.from(pdf).toString("base64") };
}

export const RENDER_ROUTE = route("render_pdf", {
  method: "POST",
  path: "/render",
  name: "renderPdf",
  summary: "Render a template, HTML or Markdown, and store it as a document",
  input: argumentsOf("render_pdf", "delivery").extend(deliveryInput.shape),
  file: "application/pdf",
  output: renderOutput,
  requestHeaders: { [KEY_HEADER]: "A repeat of the request with this key answers the same document" },
  responseHeaders: {
    ...Object.fromEntries(Object.entries(FACT_HEADERS).map(([name, [description]]) => [name, description])),
    [REPLAY_HEADER]: "true if an earlier request made the document",
  },
  adapt,
  answer,
});

const linkInput = z.object({ id: summarySchema.shape.document_id, token: z.string() });

export const RENDER_LINK_ROUTE: OpenRoute = {
  method: "GET",
  path: "/renders/:id",
  name: "getRender",
  summary: "Download a render by the signed link that delivery: url gave",
  input: linkInput,
  file: "application/pdf",
  servesRanges: true,
  async answer({ services, context, input }) {
    if (input.token === undefined) throw missing("Give token: use the whole url that the render answered.");
    const { id, token } = parseInput(linkInput, input);
    const { key, revision } = await services.links.verify("pdf", token);
    if (id !== key.id) throw new GalleyError("forbidden", "This token belongs to another render.");
    const caller = { workspace: key.workspace, showsViews: true, signal: context.req.raw.signal };
    return admitLink(services, key.workspace, async (own) =>
      pdfResponse(own, context, await findRevision(own, caller, { document_id: id, revision })),
    );
  },
};
