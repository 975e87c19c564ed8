// What programs that were written for PDF4.dev send, in the tools' terms.
import type { z } from "zod";
import { isRecord } from "../../shared/is-record.ts";
import type { Arguments } from "./route.ts";

function emptyAsNull(fields: Arguments): Arguments {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, value === "" ? null : value]));
}

/** There, a width and a height count only with the preset "custom". An empty field is one that is not set. */
export function withPeerFormat(input: Arguments, name: string): Arguments {
  const given = input[name];
  if (!isRecord(given)) return input;
  const format = emptyAsNull(given);
  if (isRecord(format.margins)) format.margins = emptyAsNull(format.margins);
  const { width: _width, height: _height, ...unsized } = format;
  return { ...input, [name]: format.preset && format.preset !== "custom" ? unsized : format };
}

/** Lets a program read a record, change a field and send the whole back. */
export function withoutReadOnly(input: Arguments, record: z.ZodObject, writable: z.ZodObject): Arguments {
  const isReadOnly = (name: string): boolean => Object.hasOwn(record.shape, name) && !(name in writable.shape);
  return Object.fromEntries(Object.entries(input).filter(([name]) => !isReadOnly(name)));
}
