// How an annotation is known to callers. Listing (PDFium) and editing (pdf-lib) must agree on it.

/** A key in the dictionary of each annotation that Galley named. */
export const OWN_KEY = "GalleyNamed";

export interface AnnotationFacts {
  /** Its /NM, or "". */
  name: string;
  /** Whether it has `OWN_KEY`. */
  isOwn: boolean;
  /** 0 for one that is written straight into its page's list. */
  objectNumber: number;
  /** The four numbers of its /Rect, in any order. */
  rect: number[];
}

/** Other programs' names need only be unique on their page, and often repeat, so object numbers stand in for them. */
export function annotationId({ name, isOwn, objectNumber, rect }: AnnotationFacts): string {
  if (isOwn && name) return name;
  if (objectNumber > 0) return `obj${objectNumber}`;
  return `at${rect
    .map(Math.round)
    .sort((a, b) => a - b)
    .join("_")}`;
}
