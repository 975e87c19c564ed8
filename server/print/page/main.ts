import type { PageApi } from "../page-api.ts";
import { markElement } from "./anchors.ts";
import { addSampleBands, measureSampleBands, setEndRoom } from "./bands/measure.ts";
import { placeBands, showSheets } from "./bands/sheets.ts";
import { clearCarries, placeCarries, reserveCarries } from "./carry.ts";
import { keepTogether } from "./keep-together.ts";
import { setLetterings } from "./letterings.ts";
import { findWidest } from "./observe/flow.ts";
import { readFontSizes } from "./observe/font-sizes.ts";
import { withoutGlyphs } from "./observe/missing-glyphs.ts";
import { observeDocument, observeSheets } from "./observe/observe.ts";
import { setOwnRules } from "./own-rules.ts";
import { setPageCount, setPageNumbers } from "./prepare/page-references.ts";
import { type Prepared, prepare } from "./prepare/prepare.ts";
import { layOut, paint, settle } from "./readiness.ts";
import { readyForTags } from "./tagging/ready.ts";

export { installScriptHooks } from "./script-hooks.ts";

/** Set anew for each document, and cleared with it. */
const documents = new WeakMap<Element, Prepared>();

function prepared(): Prepared {
  const found = documents.get(document.documentElement);
  if (!found) throw new Error("The document was replaced after it was prepared");
  return found;
}

export const api: PageApi = {
  setLetterings,
  settle,
  paint,
  announcePrint: () => void dispatchEvent(new Event("beforeprint")),
  prepare: (dressing, stylesheets) => {
    const result = prepare(dressing, stylesheets);
    documents.set(document.documentElement, result);
    return result.facts;
  },
  withoutGlyphs,
  readFontSizes,
  addSampleBands: (margins) => addSampleBands(prepared().dressing, margins),
  measureSampleBands,
  setPage: (rules, endRoom) => {
    setOwnRules("page", rules);
    clearCarries();
    const room = setEndRoom(endRoom);
    return room && markElement(room);
  },
  findWidest,
  arrangeAndObserve: () => {
    keepTogether();
    return observeDocument(prepared());
  },
  observeIfSettled: (maxHeight) => {
    const { size, loading } = layOut();
    return loading.length === 0 && size.width <= innerWidth + 1 && size.height <= maxHeight
      ? api.arrangeAndObserve()
      : undefined;
  },
  reserveCarries,
  placeCarries,
  setPageNumbers,
  setPageCount,
  readyForTags: () => readyForTags(prepared().facts),
  showSheets: (sheets, paper) => showSheets(prepared().dressing, sheets, paper),
  placeAndObserveBands: (sheets) => {
    placeBands(sheets);
    return observeSheets(prepared());
  },
};
