import { create as contentDisposition } from "content-disposition";
import type { Context } from "hono";
import { GalleyError } from "../../shared/errors.ts";
import { xmlOf } from "../documents/conformance.ts";
import type { Found } from "../documents/lookup.ts";
import type { Services } from "../documents/services.ts";

export async function xmlResponse({ store }: Services, context: Context, { key, revision }: Found): Promise<Response> {
  const xml = xmlOf(revision);
  if (!xml) throw new GalleyError("not_found", "This revision has no XML file.");
  return context.body(new Uint8Array(await store.blobs.read(key, xml.blob)), 200, {
    "content-type": "application/xml; charset=utf-8",
    "content-disposition": contentDisposition(xml.filename),
  });
}
