// Says in the document what Chromium needs to hear to tag it well. Nothing here moves or shows anything.
import { type DocumentFacts, ROLE_HINTS, type Tagging } from "../../page-api.ts";
import { create, important, tidy } from "../dom.ts";
import { findLacks } from "./lacks.ts";
import { announced, labelOf, linkNameOf } from "./names.ts";

const BLANK = important("all: initial; float: left; width: 0; height: 0; font: 1px/0 sans-serif");

function hint(element: Element, role: keyof typeof ROLE_HINTS, language: string): void {
  element.setAttribute("lang", `${element.closest("[lang]")?.getAttribute("lang") || language}${ROLE_HINTS[role]}`);
}

function asPicture(element: Element, label: string): void {
  element.role = "img";
  element.ariaLabel = label;
}

/** A browser ends a rowspan with its group of rows, but tags it as it is written. */
function trimRowSpans(): void {
  for (const cell of document.querySelectorAll<HTMLTableCellElement>("tr > :is(td, th)[rowspan]")) {
    const row = cell.parentElement as HTMLTableRowElement;
    const left = (row.parentElement?.childElementCount ?? 1) - row.sectionRowIndex;
    if (cell.rowSpan === 0 || cell.rowSpan > left) cell.rowSpan = left;
  }
}

/** A cell that draws no text gets no tag, and the cells after it would fall under the wrong heads. */
function fillEmptyCells(): void {
  const cells = announced("td, th, [role=cell], [role=columnheader], [role=rowheader]");
  for (const cell of cells.filter(({ innerText }) => !tidy(innerText)))
    cell.append(create("galley-blank", BLANK, "\u00a0"));
}

function linkNames(): Tagging["linkNames"] {
  const links = [...document.querySelectorAll("a[href]")].filter((link) => link instanceof HTMLAnchorElement);
  return links.map((link) => [link.getAttribute("href")?.startsWith("#") ? link.hash : link.href, linkNameOf(link)]);
}

export function readyForTags(facts: DocumentFacts): Tagging {
  for (const added of document.querySelectorAll("galley-watermark, [data-galley-carry]")) added.ariaHidden = "true";
  trimRowSpans();
  const lacks = findLacks(facts);
  if (lacks.length > 0) return { lacks, linkNames: [] };

  for (const element of announced("svg:not(svg *), canvas, video, math")) {
    if (labelOf(element)) asPicture(element, labelOf(element));
    else element.ariaHidden = "true";
    if (element.localName === "math") hint(element, "Formula", facts.language);
  }
  // Chromium does not tag the choice that it shows.
  for (const select of announced<HTMLSelectElement>("select")) {
    const chosen = tidy([...select.selectedOptions].map(({ label }) => label).join(", "));
    if (chosen) asPicture(select, chosen);
  }
  for (const contents of announced("galley-toc")) hint(contents, "TOC", facts.language);
  // An element with no role gets no tag, and so loses its language.
  for (const phrase of announced(":is(span, div, i, b, bdi, q, cite, galley-toc)[lang]:not([role])"))
    phrase.role = "group";
  // A paragraph that is a flex container would run on into the next.
  for (const paragraph of document.querySelectorAll("p:not([role])")) paragraph.role = "paragraph";
  fillEmptyCells();
  return { lacks, linkNames: linkNames() };
}
