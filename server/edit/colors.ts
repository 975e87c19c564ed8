import colorNames from "color-name";
import { invalid } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";

/** Red, green and blue, from 0 to 1. */
export type Color = [number, number, number];

const NAMED = new Map<string, number[]>(Object.entries(colorNames));

/** Takes a CSS name or hex. */
export function parseColor(text: string, field = "color"): Color {
  const name = text.toLowerCase().replace(/\s/g, "");
  const hex = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(name)?.[1];
  const parts = hex ? [...Buffer.from(hex.length === 3 ? hex.replace(/./g, "$&$&") : hex, "hex")] : NAMED.get(name);
  if (!parts)
    throw invalid(`${field}: ${quote(text)} is not a colour. Give a CSS name or hex, such as teal or #1f4e79.`);
  return parts.map((part) => Math.round((part / 255) * 1000) / 1000) as Color;
}
