import type { CallToolResult, ToolAnnotations } from "@modelcontextprotocol/server";
import type { z } from "zod";
import { errorToText, type GalleyError } from "../../shared/errors.ts";
import { parseInput } from "../../shared/parse-input.ts";
import type { Caller, Services } from "../documents/services.ts";
import { asGalleyError } from "../failures.ts";
import { observeCall } from "../ops/observe.ts";
import type { Picture } from "../pdf/draw.ts";
import { admit } from "../tenancy/admit.ts";

export type Audience = "model" | "app";

export interface ToolFacts {
  name: string;
  title: string;
  description: string;
  seenBy: Audience[];
  opensView?: boolean;
  /** The arguments that a host may fill with the person's attachments. */
  fileParams?: string[];
  annotations: Required<Omit<ToolAnnotations, "title">>;
}

interface ToolDefinition<Input extends z.ZodObject, Output extends z.ZodObject> extends ToolFacts {
  input: Input;
  output: Output;
  run(services: Services, caller: Caller, input: z.infer<Input>): Promise<z.infer<Output> & { pngs?: Picture[] }>;
  /** Hosts show the model this text, the structured result or both, so each says it all. */
  text(output: z.infer<Output>): string;
}

export interface Tool extends ToolFacts {
  input: z.ZodObject;
  output: z.ZodObject;
  /** The one way in, for every interface: admits the caller, checks the input and runs the use case. */
  invoke(services: Services, caller: Caller, input: unknown): Promise<Record<string, unknown> & { pngs?: Picture[] }>;
  call(services: Services, caller: Caller, input: unknown): Promise<CallToolResult>;
}

export const READS: Tool["annotations"] = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

/** Adds a revision and overwrites nothing. The document may load public images and fonts. */
export const PRINTS: Tool["annotations"] = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: false,
  openWorldHint: true,
};

/** Adds a version and overwrites nothing. */
export const SAVES: Tool["annotations"] = { ...PRINTS, openWorldHint: false };

export const DELETES: Tool["annotations"] = { ...SAVES, destructiveHint: true, idempotentHint: true };

export function errorResult(error: GalleyError): CallToolResult {
  return { isError: true, content: [{ type: "text", text: errorToText(error) }] };
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  definition: ToolDefinition<Input, Output>,
): Tool {
  const { run, text, ...facts } = definition;
  const invoke: Tool["invoke"] = (services, caller, input) =>
    observeCall(facts.name, caller, () =>
      admit(services, caller, facts.name, () => parseInput(definition.input, input ?? {}), run),
    );
  return {
    ...facts,
    invoke,
    async call(services, caller, input) {
      try {
        const { pngs = [], ...rest } = await invoke(services, caller, input);
        const output = rest as z.infer<Output>;
        const images = pngs.map(({ base64, mimeType }) => ({ type: "image", data: base64, mimeType }) as const);
        return { content: [{ type: "text", text: text(output) }, ...images], structuredContent: output };
      } catch (error) {
        return errorResult(asGalleyError(error));
      }
    },
  };
}
