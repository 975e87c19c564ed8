import type { z } from "zod";
import type { searchInput, searchOutput } from "../../shared/tools/search.ts";
import { pagesOf } from "../documents/bytes.ts";
import { findRevision } from "../documents/lookup.ts";
import { selectPages } from "../documents/page-selection.ts";
import type { Caller, Services } from "../documents/services.ts";

/** The first matches should show at once. After that, fewer round trips matter more. */
const SLICE_MS = { first: 150, later: 400 };
/** A match of one box takes up to 80 characters. */
const MAX_BOXES = 1600;

export async function searchPdf(
  services: Services,
  caller: Caller,
  input: z.infer<typeof searchInput>,
): Promise<z.infer<typeof searchOutput>> {
  const { password, search, from_page: first } = input;
  const found = await findRevision(services, caller, input);
  const { pdf, pageCount } = await pagesOf(services, found, password);
  const pages = selectPages(`${first}-`, pageCount);
  const timeMs = first === 1 ? SLICE_MS.first : SLICE_MS.later;
  const request = { pdf, password, pages, search, timeMs, maxBoxes: MAX_BOXES };
  const { matches, searched } = await services.workers.run("locateText", request);
  return { revision: found.revision.number, matches, next_page: pages[searched] };
}
