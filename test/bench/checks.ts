import { mergeDefects } from "../../server/check/observations.ts";
import { geometryOf, resolveLayout } from "../../server/print/page-layout.ts";
import { checkPdf } from "../../server/workers/inspect.ts";

const observations = {
  ...mergeDefects([]),
  ...{ headings: [], splittableRows: [], emptyCanvases: [], unsupportedCss: [], failedRequests: [], scriptErrors: [] },
  furniture: { boxes: [], text: "" },
  codeText: "",
};

/** Reads and checks every page of a plain A4 document, as the server does after printing it. */
export function checkAlone(pdf: Uint8Array) {
  return checkPdf({ pdf, observations, geometry: geometryOf(resolveLayout({ margins: {} })) });
}
