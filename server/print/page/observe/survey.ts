import { FORCED_BREAK } from "../dom.ts";

/** The elements that matter to the checks, from one walk over the document. */
export interface ElementSurvey {
  fixed: HTMLElement[];
  clipping: (HTMLElement | SVGSVGElement)[];
  /** Rows of tables that are made with CSS. */
  cssRows: HTMLElement[];
  /** Flex and grid containers, some of which are rows of a list. */
  flexible: HTMLElement[];
  /** Moved from where the flow would put them, and so perhaps off the page. */
  displaced: HTMLElement[];
  /** The first content after the last forced page break. */
  afterLastBreak: Element | undefined;
}

export const PAINT_CONTAINMENT = /paint|content|strict/;

export function nextInFlow(element: Element): Element | undefined {
  for (let node: Element | null = element; node && node !== document.body; node = node.parentElement) {
    for (let next = node.nextElementSibling; next; next = next.nextElementSibling) {
      if (next.checkVisibility() && !/fixed|absolute/.test(getComputedStyle(next).position)) return next;
    }
  }
  return undefined;
}

function clipsWithoutOverflow(style: CSSStyleDeclaration): boolean {
  return style.clipPath.startsWith("inset(") || PAINT_CONTAINMENT.test(style.contain);
}

function isDisplaced(style: CSSStyleDeclaration): boolean {
  return style.position !== "static" || style.marginLeft.startsWith("-") || style.transform !== "none";
}

export function surveyElements(root: Element): ElementSurvey {
  const survey: ElementSurvey = {
    fixed: [],
    clipping: [],
    cssRows: [],
    flexible: [],
    displaced: [],
    afterLastBreak: undefined,
  };
  // The body's overflow belongs to the page, unless the root has one of its own.
  const bodyClips = getComputedStyle(document.documentElement).overflow !== "visible";
  const visit = (element: Element): void => {
    if (element instanceof SVGSVGElement && element.querySelector("text")) survey.clipping.push(element);
    if (!(element instanceof HTMLElement)) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === "none") return;
    const clips = display !== "inline" && style.overflow !== "visible" && (element !== document.body || bodyClips);
    if (clips) survey.clipping.push(element);
    // Cells are most of a long document, and none of the rest applies to them.
    const isPlaceable = display !== "table-cell";
    const isNamed = isPlaceable && style.page !== "auto";
    if (isPlaceable) {
      if (style.position === "fixed") survey.fixed.push(element);
      if (isDisplaced(style)) survey.displaced.push(element);
      if (!clips && clipsWithoutOverflow(style)) survey.clipping.push(element);
      const isRow = display === "table-row" || element.role === "row";
      if (isRow && element.localName !== "tr") survey.cssRows.push(element);
      else if (display === "flex" || display === "grid") survey.flexible.push(element);
      if (isNamed || FORCED_BREAK.test(style.breakBefore)) survey.afterLastBreak = element;
    }
    for (let child = element.firstElementChild; child; child = child.nextElementSibling) visit(child);
    if (isNamed || (isPlaceable && FORCED_BREAK.test(style.breakAfter))) {
      survey.afterLastBreak = nextInFlow(element) ?? survey.afterLastBreak;
    }
  };
  visit(root);
  return survey;
}
