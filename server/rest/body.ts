// A request's body: JSON, a form with a file, or the file alone.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import type { Context } from "hono";
import { GalleyError, invalid } from "../../shared/errors.ts";
import { isRecord } from "../../shared/is-record.ts";
import { LIMITS } from "../../shared/limits.ts";
import { quote } from "../../shared/wording.ts";
import type { NamedBytes } from "../fetch/file-source.ts";
import { RequestError } from "./errors.ts";
import type { Arguments, RouteFacts } from "./route.ts";

/** Room for the form around the largest file. */
const FORM_BYTES = 2 ** 16;

export interface Body {
  json?: Arguments;
  fields?: [string, string][];
  upload?: NamedBytes;
}

async function readBytes(request: Request, limit: number, room = 0): Promise<Buffer<ArrayBuffer>> {
  const assertFits = (size: number): void => {
    if (size <= limit + room) return;
    throw new GalleyError("too_large", `The request is larger than ${limit / 2 ** 20} MiB. Split it or shrink it.`);
  };
  assertFits(Number(request.headers.get("content-length")));
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    // Cancelling would close the connection before the refusal is sent.
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      size += chunk.length;
      if (size > limit + room) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    throw new GalleyError("cancelled", "The request's body broke off. Send it again.", { cause });
  }
  assertFits(size);
  return Buffer.concat(chunks);
}

/** Windows tools save JSON with a byte order mark, and some as UTF-16. */
function parseJson(bytes: Uint8Array, contentType: string): Arguments {
  const encoding = getBOMEncoding(bytes) ?? /;\s*charset="?([\w-]+)/i.exec(contentType)?.[1] ?? "utf-8";
  const refusal = (message: string): RequestError => new RequestError(400, "invalid_json", message);
  let text: string;
  let json: unknown;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refusal(`The body cannot be read as ${quote(encoding)} text. Send it as UTF-8.`);
  }
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw refusal(`The body is not JSON: ${quote((error as Error).message, 200)}.`);
  }
  if (isRecord(json)) return json;
  throw refusal("The body must be a JSON object, with the arguments as its fields.");
}

async function parseForm(bytes: Buffer<ArrayBuffer>, contentType: string): Promise<Body> {
  const form = await new Response(bytes, { headers: { "content-type": contentType } }).formData().catch(() => {
    throw invalid("The form cannot be read. Let the HTTP client set Content-Type, which must name the boundary.");
  });
  const entries = [...form];
  const fields = entries.filter((entry): entry is [string, string] => typeof entry[1] === "string");
  const [file, ...others] = entries.flatMap(([, value]) => (typeof value === "string" ? [] : value));
  if (others.length > 0) throw invalid("The form has several files. Send one in each request.");
  return { fields, ...(file && { upload: { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) } }) };
}

export async function readBody({ req }: Context, { takesUpload }: RouteFacts): Promise<Body> {
  const contentType = req.header("content-type") ?? "";
  const isJson = /^application\/([\w.-]+\+)?json\s*(;|$)/i.test(contentType);
  const isFile = takesUpload && !isJson;
  const bytes = await (isFile
    ? readBytes(req.raw, LIMITS.openedBytes, FORM_BYTES)
    : readBytes(req.raw, LIMITS.messageBytes));
  if (bytes.length === 0) return {};
  if (isJson) return { json: parseJson(bytes, contentType) };
  if (!isFile) {
    const given = contentType ? `, not ${quote(contentType)}` : "";
    throw new RequestError(415, "unsupported_media_type", `Send JSON, with Content-Type: application/json${given}.`);
  }
  if (/^multipart\/form-data/i.test(contentType)) return parseForm(bytes, contentType);
  return { upload: { name: "upload", bytes } };
}
