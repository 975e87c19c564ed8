import { z } from "zod";
import type { Data, DataSchema } from "../../../shared/data.ts";
import { parseInput } from "../../../shared/parse-input.ts";

const MAX_DEPTH = 12;
const typeName = z.enum(["object", "array", "string", "number", "integer", "boolean", "null"]);

/** Checks the keywords that forms and batches read. Others are kept as they are. */
function schemaUpTo(depth: number): z.ZodObject {
  const inner = depth > 0 ? schemaUpTo(depth - 1) : z.never(`Nest at most ${MAX_DEPTH} levels`);
  return z
    .looseObject({
      type: z.union([typeName, z.array(typeName)], `Use ${typeName.options.join(", ")}`),
      title: z.string(),
      description: z.string(),
      format: z.string(),
      enum: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])),
      required: z.array(z.string()),
      properties: z.record(z.string(), inner),
      items: inner,
      $ref: z.never("References are not followed. Write the schema out in place"),
    })
    .partial();
}

export function parseDataSchema(schema: Data): DataSchema {
  const root = schemaUpTo(MAX_DEPTH).extend({
    type: z.literal("object").default("object"),
  });
  const { data_schema: parsed } = parseInput(z.object({ data_schema: root }), { data_schema: schema });
  return parsed as DataSchema;
}
