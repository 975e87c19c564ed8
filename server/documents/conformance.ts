import type { Conformance } from "../print/job.ts";
import type { Choices, Composition } from "./revision.ts";
import type { Workbench } from "./workbench.ts";

export async function conformanceOf(
  choices: Choices,
  _composition: Composition,
  _bench: Workbench,
): Promise<Conformance | undefined> {
  const { pdfa = false, accessible = false } = choices;
  return pdfa || accessible ? { pdfa, accessible } : undefined;
}
