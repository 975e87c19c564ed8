import { z } from "zod";
import { DEFAULT_DAYS, type Shared, shareDocument, shareInput } from "../../tenancy/share.ts";
import { DELETES, defineTool, type Tool } from "../tool.ts";

function sharedLines({ document_id: id, revision, url, expires_at: expiry, notes }: Shared): string[] {
  const outcome = url
    ? [`Link: ${url}`, `Until ${expiry}, whoever has it can read revision ${revision} of ${id}, and no later one.`]
    : [`Every link to ${id} has stopped working, as have the links of a batch that holds it. New links will work.`];
  return [...outcome, ...notes];
}

export const SHARING_TOOLS: Tool[] = [
  defineTool({
    name: "share_document",
    title: "Share a document",
    description: `Gives a read-only link to send a customer, for ${DEFAULT_DAYS} days by default. revoke ends all of the document's links.`,
    seenBy: ["model"],
    annotations: { ...DELETES, idempotentHint: false },
    input: shareInput,
    // The rest of the result is left out of the tool list, which the model reads on every turn.
    output: z.looseObject({}),
    run: shareDocument,
    text: (result) => sharedLines(result as Shared).join("\n"),
  }),
];
