import type { AnnotatingOperation } from "../../../shared/operations.ts";
import type { Applied } from "../desk.ts";
import type { Edit } from "../edit.ts";
import { removeAnnotation, updateAnnotation } from "./change.ts";
import { markUp } from "./markup.ts";
import { placeThing } from "./place-thing.ts";
import { drawStrokes } from "./strokes.ts";
import type { Workshop } from "./workshop.ts";

export function annotate(shop: Workshop, edit: Edit<AnnotatingOperation>): Promise<Applied> {
  const { operation } = edit;
  switch (operation.type) {
    case "highlight":
    case "underline":
    case "strikeout":
      return markUp(shop, { ...edit, operation });
    case "line":
    case "arrow":
    case "ink":
      return drawStrokes(shop, { ...edit, operation });
    case "update_annotation":
      return updateAnnotation(shop, { ...edit, operation });
    case "remove_annotation":
      return removeAnnotation(shop, { ...edit, operation });
    default:
      return placeThing(shop, { ...edit, operation });
  }
}
