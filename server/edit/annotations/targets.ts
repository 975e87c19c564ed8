// Which annotations an id means, also in a new print, where numbers have shifted.
import { contains } from "../../../shared/boxes.ts";
import { GalleyError, invalid } from "../../../shared/errors.ts";
import { quote } from "../../../shared/wording.ts";
import { Sheet } from "../sheet.ts";
import { anchorText, findAgain, type TextAnchor } from "../text/anchors.ts";
import { boundsOf } from "../text/layout.ts";
import type { Existing } from "./existing.ts";
import { grown } from "./mark.ts";
import { layoutOf } from "./places.ts";
import { readMark } from "./read-mark.ts";
import type { Workshop } from "./workshop.ts";

/** One of the marks that `all` made is known by its text, and another program's annotation by its kind and place. */
export type TargetAnchor = { text: TextAnchor } | { shape: string; twin: number };

export type Targets = [Existing, ...Existing[]];

function shapeOf({ subtype, rect }: Existing): string {
  return `${subtype} ${rect.map((value) => value.toFixed(1)).join(" ")}`;
}

function editIdOf(id: string): string {
  return id.replace(/\.\d+$/, "");
}

async function lookUp(
  shop: Workshop,
  all: Existing[],
  id: string,
  anchor: TargetAnchor | undefined,
): Promise<Existing[]> {
  if (!anchor) return all.filter((found) => found.id === id || editIdOf(found.id) === id);
  if ("shape" in anchor)
    return all.filter((found) => shapeOf(found) === anchor.shape).slice(anchor.twin, anchor.twin + 1);
  const [stretch] = findAgain(await shop.prose.book(), anchor.text);
  const lines = (await layoutOf(shop, stretch.page)).quadsOf(stretch).map(boundsOf);
  const part = all.find(
    (found) =>
      editIdOf(found.id) === editIdOf(id) &&
      found.pageNumber === stretch.page &&
      lines.some((line) => contains(grown(new Sheet(found.page).shownBox(found.rect), 1), line)),
  );
  return all.filter((found) => found.id === part?.id);
}

export async function findTargets(
  shop: Workshop,
  all: Existing[],
  id: string,
  anchor: TargetAnchor | undefined,
): Promise<Targets> {
  const [first, ...rest] = await lookUp(shop, all, id, anchor);
  if (!first) {
    if (shop.isReplay) throw invalid("its annotation is not there.");
    throw new GalleyError("not_found", `id: there is no annotation ${quote(id)}. read_pdf lists them with their ids.`);
  }
  if (first.subtype === "Widget") throw invalid("id: that is a form field. Use fill or flatten.");
  return [first, ...rest];
}

export async function anchorTarget(
  shop: Workshop,
  all: Existing[],
  id: string,
  target: Existing,
): Promise<TargetAnchor | undefined> {
  if (/^obj\d+$/.test(id)) {
    const shape = shapeOf(target);
    return { shape, twin: all.filter((found) => shapeOf(found) === shape).indexOf(target) };
  }
  if (!shop.needsAnchors || editIdOf(id) === id) return undefined;
  const sheet = new Sheet(target.page);
  const mark = readMark(target, sheet);
  const lines = mark && "quads" in mark ? mark.quads.map(boundsOf) : [];
  const [stretch] = (await layoutOf(shop, target.pageNumber)).stretchesIn(lines);
  return stretch && { text: anchorText(await shop.prose.book(), [stretch]) };
}
