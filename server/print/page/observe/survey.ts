/** The elements that matter to the checks, from one walk over the document. */
export interface ElementSurvey {
  fixed: HTMLElement[];
  clipping: HTMLElement[];
  /** Moved from where the flow would put them, and so perhaps off the page. */
  displaced: HTMLElement[];
  /** The first content after the last forced page break. */
  afterLastBreak: Element | undefined;
}

const FORCED_BREAK = /^(page|left|right|recto|verso)$/;

export function nextInFlow(element: Element): Element | undefined {
  for (let node: Element | null = element; node && node !== document.body; node = node.parentElement) {
    for (let next = node.nextElementSibling; next; next = next.nextElementSibling) {
      if (next.checkVisibility() && !/fixed|absolute/.test(getComputedStyle(next).position)) return next;
    }
  }
  return undefined;
}

export function surveyElements(root: Element): ElementSurvey {
  const survey: ElementSurvey = { fixed: [], clipping: [], displaced: [], afterLastBreak: undefined };
  // The body's overflow belongs to the page, unless the root has one of its own.
  const bodyClips = getComputedStyle(document.documentElement).overflow !== "visible";
  const visit = (element: Element): void => {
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
      const { position } = style;
      if (position === "fixed") survey.fixed.push(element);
      if (position !== "static" || style.marginLeft.startsWith("-") || style.transform !== "none")
        survey.displaced.push(element);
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
