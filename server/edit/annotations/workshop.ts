import type { Lettering, Setting } from "../../print/page-api.ts";
import type { Desk } from "../desk.ts";
import type { Prose } from "../text/prose.ts";

/** The desk, with what only annotations need. */
export interface Workshop extends Desk {
  prose: Prose;
  measure(lettering: Lettering): Promise<Setting>;
}
