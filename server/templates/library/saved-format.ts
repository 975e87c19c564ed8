import type { FormatChange } from "../../../shared/format.ts";
import { formatPatch } from "../../documents/patch.ts";
import { given } from "./records.ts";

function withoutNulls<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== null && value !== undefined),
  ) as Fields;
}

/** A field that the change omits is kept, and null unsets one. */
export function mergeFormat(saved: FormatChange, change: FormatChange | null | undefined): FormatChange {
  if (!change) return change === null ? {} : saved;
  const merged: FormatChange = { ...saved, ...given(change) };

  const keepsOtherSide = (change.width || change.height) && (change.preset ?? "custom") === "custom";
  const { paper } = formatPatch(keepsOtherSide ? { ...merged, preset: "custom" } : change);
  if (paper !== undefined) {
    const isCustom = typeof paper === "object" && paper !== null;
    Object.assign(merged, { width: null, height: null }, isCustom ? { preset: "custom", ...paper } : { preset: paper });
  }

  const margins = change.margins === null ? {} : withoutNulls({ ...saved.margins, ...given(change.margins ?? {}) });
  return withoutNulls({ ...merged, margins: Object.keys(margins).length > 0 ? margins : null });
}
