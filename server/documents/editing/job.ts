import type { z } from "zod";
import type { editInput } from "../../../shared/tools/editing.ts";
import type { Found } from "../lookup.ts";
import type { Author, Revision } from "../revision.ts";
import type { Caller, Services } from "../services.ts";
import type { Workbench } from "../workbench.ts";

export type EditInput = z.infer<typeof editInput>;

/** One attempt at a call to `edit_pdf`. */
export interface EditJob {
  services: Services;
  caller: Caller;
  input: EditInput;
  author: Author;
  latest: Found;
  /** The latest revision, as one that changes nothing in its recipe. */
  unchanged: Revision;
  bench: Workbench;
}

export interface Outcome {
  /** Still with the number, time and author of the revision that it was made from. */
  revision: Revision;
  edited: NonNullable<Revision["edited"]>;
  notes?: string[];
}
