import { type Defects, type DomObservations, type Furniture, mergeDefects } from "../../../check/observations.ts";
import { placeOf } from "../anchors.ts";
import { documentSize, tidy } from "../dom.ts";
import type { Prepared } from "../prepare/prepare.ts";
import { hasSheetBackground } from "../prepare/sheet-background.ts";
import { findTextsCutByBoxes, findTextsCutByPage } from "./cut-texts.ts";
import { findHeadings, findSplittableRows } from "./flow.ts";
import { findMissingGlyphs } from "./missing-glyphs.ts";
import { findBrokenImages, findEmptyCanvases, findFileBackgrounds } from "./pictures.ts";
import { type ElementSurvey, surveyElements } from "./survey.ts";
import { findUnsupportedCss } from "./unsupported-css.ts";

const PATTERN_IN_CSS = /gradient\(|background[\w-]*\s*:[^;{}]{0,80}url\(/;
const PATTERN_IN_MARKUP = '[style*="gradient("], [style*="url("], linearGradient, radialGradient, pattern';

function furnitureOf({ fixed }: ElementSurvey, { dressing, rules }: Prepared): Furniture {
  const boxes = fixed
    .flatMap((element) => [element, ...element.children])
    .map((element) => element.getBoundingClientRect());
  return {
    boxes: boxes.slice(0, 200).map(({ x, y, width, height }) => ({ x, y, width, height })),
    text: fixed.map((element) => tidy(element.innerText, 2000)).join(" "),
    hasWatermark: Boolean(dressing.watermark),
    hasBackground: hasSheetBackground(rules),
  };
}

function findDefects(root: Element, survey: ElementSurvey, { rules, css }: Prepared): Defects {
  return {
    cutTexts: findTextsCutByBoxes(survey),
    missingGlyphs: findMissingGlyphs(root, rules),
    brokenImages: [...findBrokenImages(root), ...findFileBackgrounds(root, css)],
    failedFonts: [...document.fonts].filter(({ status }) => status === "error").map(({ family }) => family),
  };
}

export function observeDocument(prepared: Prepared): DomObservations {
  const { body } = document;
  const { css } = prepared;
  const survey = surveyElements(body);
  const isLong = survey.afterLastBreak !== undefined || documentSize().height > innerHeight;
  const defects = findDefects(body, survey, prepared);
  return {
    ...defects,
    cutTexts: [...defects.cutTexts, ...findTextsCutByPage(survey)],
    isLong,
    headings: isLong ? findHeadings() : [],
    splittableRows: isLong ? findSplittableRows(survey) : [],
    furniture: furnitureOf(survey, prepared),
    afterLastBreak: survey.afterLastBreak && placeOf(survey.afterLastBreak),
    emptyCanvases: findEmptyCanvases(),
    unsupportedCss: findUnsupportedCss(css),
    codeText: [...body.querySelectorAll("code, pre, kbd, samp")].map((code) => code.textContent).join("\n"),
    hasPatterns: PATTERN_IN_CSS.test(css) || document.querySelector(PATTERN_IN_MARKUP) !== null,
  };
}

/** The first, second and last sheets stand for all. */
export function observeSheets(prepared: Prepared): Defects {
  const sheets = [...document.querySelectorAll("galley-sheet")];
  const bands = [...new Set([...sheets.slice(0, 2), ...sheets.slice(-1)])].flatMap((sheet) => [...sheet.children]);
  return mergeDefects(bands.map((band) => findDefects(band, surveyElements(band), prepared)));
}
