import { render } from "../documents/render.ts";
import type { Services } from "../documents/services.ts";
import { SAMPLE_MARKDOWN } from "../templates/sample.ts";
import { LOCAL_CALLER } from "./local-caller.ts";

const FILENAME = "Galley sample.pdf";

/** Reuses the sample from an earlier start, so that starting often does not fill the list. */
export async function sampleViewUrl(services: Services): Promise<string | undefined> {
  const matches = await services.store.documents.list(LOCAL_CALLER.workspace, { query: FILENAME, limit: 20 });
  const earlier = matches.find(({ filename }) => filename === FILENAME);
  const input = earlier ? { document_id: earlier.id } : { markdown: SAMPLE_MARKDOWN, filename: FILENAME };
  return (await render(services, LOCAL_CALLER, input)).view_url;
}
