// In PDF4.dev a template named "Invoice" has the slug "invoice". Here that is the built-in, and theirs is "invoice-2".
import { GalleyError } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import { builtInOf } from "../templates/library/lookup.ts";
import { libraryOf } from "../templates/library/records.ts";
import type { Call } from "./route.ts";

/** The same error, which begins by naming the saved template if the call may have meant that. */
export async function withNamesake({ services, caller, input }: Call, error: unknown): Promise<unknown> {
  const { template_id: id } = input;
  if (!(error instanceof GalleyError) || error.code !== "invalid_input" || typeof id !== "string") return error;
  const saved = (await builtInOf(id)) && (await libraryOf(services, caller).find(["template"], `${id}-2`));
  if (!saved) return error;
  const hint = `template_id: ${quote(id)} is the built-in template. For your own ${quote(saved.name)}, give "${id}-2".`;
  error.message = `${hint} ${error.message}`;
  return error;
}
