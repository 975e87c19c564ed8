import { isDeepStrictEqual } from "node:util";
import { GalleyError } from "../../shared/errors.ts";
import type { AppliedFormat, FormatChange } from "../../shared/format.ts";
import { toMm } from "../../shared/lengths.ts";
import { presetOf, SIDES } from "../../shared/paper.ts";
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
