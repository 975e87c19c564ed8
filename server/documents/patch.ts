import { isDeepStrictEqual } from "node:util";
import { GalleyError } from "../../shared/errors.ts";
import { type AppliedFormat, type FormatChange, STYLE_FIELDS, type Style } from "../../shared/format.ts";
import { toMm } from "../../shared/lengths.ts";
import { mapSides, presetOf, SIDES } from "../../shared/paper.ts";
import type { Changes, Choices, Field, Patch } from "./revision.ts";

export function fieldsOf(record: Patch | Changes): Field[] {
  return (Object.keys(record) as Field[]).filter((field) => record[field] !== undefined);
}

function paperOf({ preset, width, height }: FormatChange, current?: AppliedFormat): Patch["paper"] {
  if (!width && !height && preset !== "custom")
    return preset === undefined && (width === null || height === null) ? null : preset;
  const size = { width: width ?? current?.width, height: height ?? current?.height };
  if (!size.width || !size.height) {
    throw new GalleyError("invalid_input", 'format: a custom size needs both width and height, such as "100mm".');
  }
  if (!preset || preset === "custom") return { width: size.width, height: size.height };
  // A caller may send back the format that it was given, which has all three.
  if (presetOf({ width: toMm(size.width), height: toMm(size.height) }) === preset) return preset;
  const message = `format: width and height disagree with the preset ${preset}. Leave them out, or use the preset "custom".`;
  throw new GalleyError("invalid_input", message);
}

export function formatPatch(format: FormatChange, current?: AppliedFormat): Patch {
  const { preset: _preset, width: _width, height: _height, margins, ...plainFields } = format;
  const patch: Patch = { ...plainFields, paper: paperOf(format, current) };
  for (const side of SIDES) patch[`margins.${side}`] = margins === null ? null : margins?.[side];
  return patch;
}

/** The format that was chosen, in the callers' terms. How many pages one document should fit says nothing about the next. */
export function chosenFormat(choices: Choices): FormatChange {
  const { paper, scale } = choices;
  const size = typeof paper === "object" ? { preset: "custom" as const, ...paper } : { preset: paper };
  const format = { ...size, margins: mapSides((side) => choices[`margins.${side}`]), scale, ...styleOf(choices) };
  // This leaves out what is undefined.
  return JSON.parse(JSON.stringify(format)) as FormatChange;
}

export function styleOf(choices: Choices): Style {
  return Object.fromEntries(STYLE_FIELDS.flatMap((field) => (field in choices ? [[field, choices[field]]] : [])));
}

/** The patch that puts fields back as they were before these changes. */
export function revertingPatch(changes: Changes): Patch {
  return Object.fromEntries(fieldsOf(changes).map((field) => [field, changes[field]?.value ?? null]));
}

export function changedFields(choices: Choices, patch: Patch): Field[] {
  return fieldsOf(patch).filter((field) => !isDeepStrictEqual(choices[field] ?? null, patch[field]));
}

export function applyPatch(choices: Choices, patch: Patch): Choices {
  const merged = { ...choices, ...Object.fromEntries(fieldsOf(patch).map((field) => [field, patch[field]])) };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null));
}
