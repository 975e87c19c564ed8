// What an accessible document needs and only its author can supply. Each line names the place and the fix.
import { quote } from "../../../../shared/wording.ts";
import type { DocumentFacts } from "../../page-api.ts";
import { HEADINGS, selectorOf, tidy } from "../dom.ts";
import { announced, labelOf, linkNameOf } from "./names.ts";

const MAX_OF_A_KIND = 20;
const OR_HIDE = 'or aria-hidden="true" if it is decoration';

function describe(element: Element): string {
  const source = element.getAttribute("src") ?? element.getAttribute("href") ?? "";
  if (source && !source.startsWith("data:")) return quote(source, 100);
  let near = element as HTMLElement | null;
  while (near && !tidy(near.innerText ?? "")) near = near.parentElement;
  const kin = [...document.getElementsByTagName(element.localName)];
  const number = kin.length > 1 ? ` (<${element.localName}> number ${kin.indexOf(element) + 1})` : "";
  return `${quote(selectorOf(element))}${number}${near ? ` near ${quote(near.innerText, 40)}` : ""}`;
}

function each<Item>(items: Item[], line: (item: Item) => string): string[] {
  const more = items.length - MAX_OF_A_KIND;
  return [...items.slice(0, MAX_OF_A_KIND).map(line), ...(more > 0 ? [`There are ${more} more like that.`] : [])];
}

function isDecoration(picture: Element): boolean {
  return picture.matches('[alt=""]:not([data-unnamed]), [role="presentation"], [role="none"]');
}

function pictureLacks(): string[] {
  const unnamed = (selector: string): Element[] =>
    announced(selector).filter((picture) => !isDecoration(picture) && !labelOf(picture));
  const drawings = unnamed("svg:not(svg *), canvas, video, [role=img]:not(img)").filter(
    // A sheet of symbols for others to use draws nothing.
    (drawing) => !(drawing instanceof SVGSVGElement) || drawing.getBBox().width + drawing.getBBox().height > 0,
  );
  const missing = announced<HTMLImageElement>("img").filter(
    (image) => image.naturalWidth === 0 && !isDecoration(image),
  );
  return [
    ...each(missing, (image) => `The picture ${describe(image)} did not load. Correct its address, or remove it.`),
    ...each(
      unnamed("img, input[type=image]"),
      (image) =>
        `The picture ${describe(image)} has no alternative text. Give alt="what it shows" (in Markdown, ![what it shows](…)), or alt="" if it is decoration.`,
    ),
    ...each(
      drawings,
      (drawing) =>
        `The drawing ${describe(drawing)} has no alternative text. Give aria-label="what it shows", ${OR_HIDE}.`,
    ),
    ...each(
      unnamed("math"),
      (formula) =>
        `The formula ${quote(formula.textContent)} has no alternative text. Give alttext="how it is read aloud".`,
    ),
    ...each(
      announced("iframe, object, embed"),
      (frame) => `What the frame ${describe(frame)} shows cannot be tagged. Put it in the document itself, ${OR_HIDE}.`,
    ),
  ];
}

/** Chromium prints whatever has a filter as one picture, with no tags. */
function filterLacks(): string[] {
  const filtered = announced("*", (element) => getComputedStyle(element).filter !== "none");
  const isNamed = (element: Element): boolean =>
    element.matches("img, svg, canvas, [role=img]") && labelOf(element) !== "";
  return each(
    filtered.filter((element) => tidy(element.innerText) || [element, ...element.querySelectorAll("*")].some(isNamed)),
    (element) =>
      `The element ${describe(element)} has a CSS filter, and what it holds then cannot be tagged. Remove the filter.`,
  );
}

function headingLacks(): string[] {
  const headings = announced(`:is(${HEADINGS}):not([role]), [role=heading]`)
    .filter((heading) => tidy(heading.innerText) || linkNameOf(heading))
    .map((heading) => ({ heading, level: Number(heading.ariaLevel) || Number(heading.localName[1]) || 2 }));
  const skips = headings
    .map((entry, index) => ({ ...entry, before: headings[index - 1]?.level ?? 0 }))
    .filter(({ level, before }) => level > before + 1);
  return each(skips, ({ heading, level, before }) => {
    const place = before ? `follows one of level ${before}` : "comes first";
    return `The heading ${quote(linkNameOf(heading))} is of level ${level} and ${place}. Make it level ${before + 1} (<h${before + 1}>, or ${"#".repeat(before + 1)} in Markdown).`;
  });
}

/** A colspan that runs into a rowspan from above puts two cells in one place. */
function overlappingCell(table: HTMLTableElement): HTMLTableCellElement | undefined {
  /** For each column, the first row in which it is free. */
  const freeFrom: number[] = [];
  for (const [index, row] of [...table.rows].entries()) {
    let column = 0;
    for (const cell of [...row.cells].filter((cell) => cell.checkVisibility())) {
      while ((freeFrom[column] ?? 0) > index) column++;
      for (const end = column + cell.colSpan; column < end; column++) {
        if ((freeFrom[column] ?? 0) > index) return cell;
        freeFrom[column] = index + cell.rowSpan;
      }
    }
  }
  return undefined;
}

export function findLacks({ title, language }: DocumentFacts): string[] {
  const overlaps = announced<HTMLTableElement>("table:has([rowspan]):has([colspan])").flatMap(
    (table) => overlappingCell(table) ?? [],
  );
  return [
    ...(language ? [] : ['It has no language. Give `language`, such as "en", or <html lang="en">.']),
    ...(title ? [] : ["It has no title. Give `title`, a <title> or a heading of level 1."]),
    ...pictureLacks(),
    ...filterLacks(),
    ...headingLacks(),
    ...each(
      announced("a[href]").filter((link) => !linkNameOf(link) && !link.querySelector("img:not([alt])")),
      (link) => `The link to ${describe(link)} has no text. Give it some, or an aria-label.`,
    ),
    ...each(
      overlaps,
      (cell) =>
        `The table cell ${quote(cell.innerText)} overlaps a cell from a row above. Correct its colspan, or that rowspan.`,
    ),
  ];
}
