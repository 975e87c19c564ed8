import type { MissingGlyph } from "../../../check/observations.ts";
import { placeOf } from "../anchors.ts";
import { isShown, isTextField, rangeOf, shownTexts, tidy } from "../dom.ts";

/** Whatever is visible and is neither Latin nor common punctuation, which every machine has. */
const UNUSUAL =
  /(?![\t\n\f\r -~\u00a0-\u017f\u2010-\u2027\u20ac]|\p{Z}|\p{M}|\p{Cf}|\p{Default_Ignorable_Code_Point})./u;
const ALL_UNUSUAL = new RegExp(UNUSUAL, "gu");
/** Unassigned, so it always gets the font's "no such character" box. */
const NO_GLYPH = "\u{DFFFD}";
const MAX_REPORTED = 50;
/** These fonts draw a name such as "check_circle" as one square picture. */
const NAMED_ICONS = '[class*="material-icons"], [class*="material-symbols"]';
const WIDEST_ICON_EM = 1.3;

/** The PDF does not say which glyphs are boxes, but a box measures exactly as the box for an unassigned character. */
export class GlyphProbe {
  #context: OffscreenCanvasRenderingContext2D | null | undefined;
  readonly #seen = new Map<string, Set<string>>();
  readonly #boxes = new Map<string, string>();

  /** The characters that have no glyph, each only the first time that it is met in a font. */
  newlyMissing(text: string, { fontStyle, fontWeight, fontFamily }: CSSStyleDeclaration): string[] {
    const font = `${fontStyle} ${fontWeight} 64px ${fontFamily}`;
    const seen = this.#seen.get(font) ?? new Set();
    this.#seen.set(font, seen);
    const fresh = [...new Set(text.match(ALL_UNUSUAL))].filter((character) => !seen.has(character));
    if (fresh.length === 0) return [];
    for (const character of fresh) seen.add(character);
    this.#context ??= new OffscreenCanvas(1, 1).getContext("2d");
    if (this.#context) this.#context.font = font;
    const box = this.#boxes.get(font) ?? this.#measure(NO_GLYPH);
    this.#boxes.set(font, box);
    return fresh.filter((character) => character === "\uFFFD" || this.#measure(character) === box);
  }

  #measure(character: string): string {
    const size = this.#context?.measureText(character);
    if (!size) return character;
    return [
      size.width,
      size.actualBoundingBoxLeft,
      size.actualBoundingBoxRight,
      size.actualBoundingBoxAscent,
      size.actualBoundingBoxDescent,
    ].join();
  }
}

function matching(root: Element, selector: string): Element[] {
  try {
    return [...root.querySelectorAll(selector)];
  } catch {
    // A nested rule's selector does not stand alone.
    return [];
  }
}

/** The elements whose `::before`, `::after` or `::marker` may hold an icon. */
function iconHosts(root: Element, rules: CSSRule[]): Set<Element> {
  const mayHoldIcon = (content: string): boolean => UNUSUAL.test(content) || content.includes("var(");
  return new Set(
    rules.flatMap((rule) =>
      rule instanceof CSSStyleRule && mayHoldIcon(rule.style.content)
        ? matching(root, rule.selectorText.replace(/::(?:before|after|marker)/g, ""))
        : [],
    ),
  );
}

function findIconsPrintedAsNames(root: Element): MissingGlyph[] {
  return [...root.querySelectorAll(NAMED_ICONS)]
    .flatMap((icon) => {
      const node = icon.firstChild;
      if (!(node instanceof Text) || !/^\s*[a-z0-9_]{3,}\s*$/.test(node.data) || !isShown(icon)) return [];
      const rect = rangeOf(node, 0, node.length).getBoundingClientRect();
      const { fontSize, letterSpacing } = getComputedStyle(icon);
      const widest = WIDEST_ICON_EM * Number.parseFloat(fontSize) + (Number.parseFloat(letterSpacing) || 0);
      // An icon that is enlarged or turned grows both ways.
      return rect.width > Math.max(widest, 1.1 * rect.height) ? [{ icon, rect, name: node.data.trim() }] : [];
    })
    .slice(0, MAX_REPORTED)
    .map(({ icon, rect, name }) => ({ character: name, isIconName: true, text: "", place: placeOf(icon, rect) }));
}

export function findMissingGlyphs(root: Element, rules: CSSRule[]): MissingGlyph[] {
  const probe = new GlyphProbe();
  const found: MissingGlyph[] = [];
  const inWords = (text: string): string => tidy(text, 100).replace(/[\p{Co}\p{Cn}]/gu, "□");
  for (const [node, parent] of shownTexts(root, UNUSUAL)) {
    for (const character of probe
      .newlyMissing(node.data, getComputedStyle(parent))
      .slice(0, MAX_REPORTED - found.length)) {
      const start = node.data.indexOf(character);
      const rect = rangeOf(node, start, start + character.length).getBoundingClientRect();
      const around =
        node.data.trim().length > 2 ? node.data.slice(Math.max(0, start - 20)) : parent.parentElement?.innerText;
      if (rect.height > 0) found.push({ character, text: inWords(around ?? ""), place: placeOf(parent, rect) });
    }
  }
  for (const host of [...iconHosts(root, rules)].filter(isShown)) {
    for (const style of ["::before", "::after", "::marker"].map((part) => getComputedStyle(host, part))) {
      for (const character of style.display === "none" ? [] : probe.newlyMissing(style.content, style)) {
        found.push({ character, text: inWords(host.parentElement?.innerText ?? ""), place: placeOf(host) });
      }
    }
  }
  for (const field of [...root.querySelectorAll("input, textarea")].filter(isTextField).filter(isShown)) {
    for (const character of probe.newlyMissing(field.value, getComputedStyle(field))) {
      found.push({ character, text: inWords(field.value), place: placeOf(field) });
    }
  }
  return [...found, ...findIconsPrintedAsNames(root)];
}

export function withoutGlyphs(texts: string[]): string[] {
  const probe = new GlyphProbe();
  return texts.filter((text) => probe.newlyMissing(text, getComputedStyle(document.documentElement)).length > 0);
}
