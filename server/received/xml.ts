// Reads XML from a stranger: bounded in size and depth, and with no entities but XML's own.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";
import { fileSize, quote } from "../../shared/wording.ts";

/** Its message completes "The XML cannot be read:". */
export class UnreadableXml extends Error {}

/** Names have no prefix, since each writer picks its own. */
export interface Element {
  name: string;
  attributes: Record<string, string>;
  text: string;
  children: Element[];
}

const MOST = { bytes: 30_000_000, tags: 1_500_000, depth: 50 };
const TOO_DEEP = `it is nested more than ${MOST.depth} deep`;

function encodingOf(bytes: Uint8Array): string {
  const marked = getBOMEncoding(bytes);
  if (marked) return marked;
  if (bytes[0] === 0 || bytes[1] === 0) return bytes[0] === 0 ? "utf-16be" : "utf-16le";
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)/.exec(Buffer.from(bytes.subarray(0, 200)).toString());
  // .NET declares UTF-16 for any string, however that is saved later.
  return declared?.[1] && !/^utf-?16/i.test(declared[1]) ? declared[1] : "utf-8";
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Older programs write Windows' encoding and declare UTF-8, or nothing.
    if (/^utf-?8$/i.test(encoding)) return new TextDecoder("windows-1252").decode(bytes);
    throw new UnreadableXml(`it is not in the encoding ${quote(encoding)}, or that encoding is unknown`);
  }
}

function assertFewTags(text: string): void {
  let tags = 0;
  for (let place = text.indexOf("<"); place >= 0; place = text.indexOf("<", place + 1)) tags++;
  if (tags > MOST.tags) throw new UnreadableXml(`it has more than ${MOST.tags} tags`);
}

function plain({ name, attributes, children }: XmlElement, depth: number): Element {
  if (depth > MOST.depth) throw new UnreadableXml(TOO_DEEP);
  return {
    name: name.slice(name.indexOf(":") + 1),
    attributes,
    text: children.map((child) => (child instanceof XmlText ? child.text : "")).join(""),
    children: children.flatMap((child) => (child instanceof XmlElement ? plain(child, depth + 1) : [])),
  };
}

export function readXml(bytes: Uint8Array): Element {
  if (bytes.length > MOST.bytes) {
    throw new UnreadableXml(`it has ${fileSize(bytes.length)}, and the limit is ${fileSize(MOST.bytes)}`);
  }
  // Some writers pad the file with zeros, or start it with an empty line.
  const text = decode(bytes).replaceAll("\0", "").trim();
  if (!text) throw new UnreadableXml("it is empty");
  assertFewTags(text);
  try {
    return plain(parseXml(text).root as XmlElement, 1);
  } catch (error) {
    if (error instanceof RangeError) throw new UnreadableXml(TOO_DEEP);
    if (!(error instanceof XmlError)) throw error;
    throw new UnreadableXml(`it is not well formed (${quote(error.message.split("\n")[0] ?? "", 120)})`);
  }
}
