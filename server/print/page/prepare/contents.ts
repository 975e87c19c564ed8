import type { OutlineEntry } from "../../page-api.ts";
import { markElement } from "../anchors.ts";
import { create, isSideBySide, shownHeadings, tidy } from "../dom.ts";
import { setOwnRules } from "../own-rules.ts";
import { PAGE_ATTRIBUTE } from "./page-references.ts";

const DEPTH = 3;

const TITLES: Readonly<Record<string, string>> = {
  ar: "المحتويات",
  de: "Inhalt",
  en: "Contents",
  es: "Índice",
  fr: "Table des matières",
  he: "תוכן העניינים",
  it: "Indice",
  ja: "目次",
  nl: "Inhoud",
  pt: "Índice",
  zh: "目录",
};

/** A hairline. Chromium draws a dotted one dot by dot, which makes a long list many times larger and slower. */
const LEADER = "1px solid color-mix(in srgb, currentcolor 20%, transparent)";

const STYLE = `
  galley-toc { display: block; grid-column: 1 / -1; margin: 1em 0 2em }
  galley-toc > b { display: block; margin-bottom: .5em; font-size: 1.3em; break-after: avoid }
  galley-toc > a { display: flex; align-items: last baseline; gap: .4em; padding-block: .15em; break-inside: avoid }
  galley-toc > a { color: inherit !important; text-decoration: none !important }
  galley-toc > a[data-level="1"] { font-weight: 600; margin-top: .3em }
  galley-toc > a[data-level="2"] { padding-inline-start: 1.2em }
  galley-toc > a[data-level="3"] { padding-inline-start: 2.4em }
  galley-toc > a::before { content: "" !important; order: 1; flex: 1 0 1em; border-bottom: ${LEADER} }
  galley-toc > a::after { content: attr(${PAGE_ATTRIBUTE}) !important; order: 2; font-variant-numeric: tabular-nums }
`;

/** The headings that are sections. A lone `h1` that comes first is the document's title. */
function sectionHeadings(): HTMLElement[] {
  const headings = shownHeadings().filter((heading) => !heading.closest("[data-toc], [data-toc-skip]"));
  const hasTitle = headings.length > 1 && headings.findLast(({ localName }) => localName === "h1") === headings[0];
  return hasTitle ? headings.slice(1) : headings;
}

function entriesOf(headings: HTMLElement[]): OutlineEntry[] {
  const ranks = [...new Set(headings.map(({ localName }) => localName))].sort();
  const titles = headings.map((heading) => tidy(heading.innerText, 300));
  return headings.map((heading, index) => ({
    title: titles[index] ?? "",
    level: ranks.indexOf(heading.localName) + 1,
    anchor: markElement(heading),
  }));
}

export function readOutline(): OutlineEntry[] {
  return entriesOf(sectionHeadings());
}

/**
 * Ahead of the outermost block that the heading opens, so that a section's page break stays with the section. Never
 * as one more column of a grid or a row.
 */
function insertBefore(heading: Element, contents: Element): void {
  let place = heading;
  for (let block = heading; block.parentElement && block !== document.body; block = block.parentElement) {
    if (!isSideBySide(block.parentElement)) place = block;
    if (block.previousElementSibling) break;
  }
  place.before(contents);
}

/** Fills the element marked `data-toc`, or with `wanted` adds a list before the first section. True if there is one. */
export function addContents(wanted: boolean | undefined, language: string): boolean {
  const slot = document.querySelector<HTMLElement>("nav[data-toc]");
  if (!(wanted ?? slot)) return false;
  const follows = (heading: Element): boolean =>
    !slot || (slot.compareDocumentPosition(heading) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
  const sections = sectionHeadings();
  const headings = sections.some(follows) ? sections.filter(follows) : sections;
  const [first] = headings;
  if (!first) return false;

  const contents = create("galley-toc");
  const title = slot ? undefined : TITLES[language.split("-")[0] || "en"];
  if (title) contents.append(create("b", "", title));
  for (const { title, level, anchor } of entriesOf(headings)) {
    if (level > (Number(slot?.dataset.toc) || DEPTH)) continue;
    const link = Object.assign(create("a", "", title), { href: `#${anchor}` });
    link.dataset.level = `${level}`;
    contents.append(link);
  }
  setOwnRules("contents", STYLE);
  if (slot) slot.append(contents);
  else insertBefore(first, contents);
  return true;
}
