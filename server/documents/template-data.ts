// What the view needs to change a document's data, and to keep its format for the next one.

import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import type { readDataInput, readDataOutput, saveFormatInput, saveFormatOutput } from "../../shared/tools/data.ts";
import { inferSchema } from "../templates/infer-schema.ts";
import { saveTemplateFormat } from "../templates/resolve.ts";
import { templateIn } from "./compose.ts";
import { dataIn } from "./data-revision.ts";
import { assertWholeWorkspace, findRendered } from "./lookup.ts";
import { chosenFormat } from "./patch.ts";
import type { Caller, Services } from "./services.ts";
import { keptFields } from "./stated-sums.ts";
import { Workbench } from "./workbench.ts";

export async function readData(
  services: Services,
  caller: Caller,
  input: z.infer<typeof readDataInput>,
): Promise<z.infer<typeof readDataOutput>> {
  const { key, revision } = await findRendered(services, caller, input);
  const { choices } = revision.recipe;
  if (!choices.data) throw new GalleyError("invalid_input", "document_id: this document was not made from data.");
  const bench = new Workbench(services.store.blobs, key);
  const data = await dataIn(bench, choices.data);
  const declared = (await templateIn(bench, choices))?.schema;
  const inferred = inferSchema(data);
  // Data that the template does not declare can be corrected too.
  const schema = {
    ...inferred,
    ...declared,
    properties: { ...declared?.properties, ...inferred.properties, ...declared?.properties },
  };
  return { revision: revision.number, data, schema: keptFields(schema) };
}

export async function saveFormat(
  services: Services,
  caller: Caller,
  input: z.infer<typeof saveFormatInput>,
): Promise<z.infer<typeof saveFormatOutput>> {
  const { revision } = await findRendered(services, caller, input);
  assertWholeWorkspace(caller, "Ask for the format to be saved in the chat.");
  if (!revision.templateId)
    throw new GalleyError("invalid_input", "document_id: this document was not made from a template.");
  const { id, name } = await saveTemplateFormat(
    services,
    caller,
    revision.templateId,
    chosenFormat(revision.recipe.choices),
  );
  return { template_id: id, template_name: name };
}
