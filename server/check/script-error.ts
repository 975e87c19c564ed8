import { quote } from "../../shared/wording.ts";
import { type Evidence, type Fault, locate, wholeFirstPage } from "./evidence.ts";

export function findScriptErrors(evidence: Evidence): Fault[] {
  const canvases = evidence.emptyCanvases.flatMap(({ place, text }) => {
    const position = locate(evidence, place);
    return position ? [{ position, selector: text }] : [];
  });
  if (evidence.scriptErrors.length > 0) {
    // An empty canvas is most likely what the script failed to draw.
    const position = canvases[0]?.position ?? wholeFirstPage(evidence);
    return evidence.scriptErrors.map((error) => ({
      kind: "script_error",
      severity: "error",
      ...position,
      message: `A script failed with ${quote(error, 120)}, so what it makes may be missing.`,
      fix: "Correct the script, and load each library that it needs with a script tag before it.",
      group: error,
    }));
  }
  return canvases.map(({ position, selector }) => ({
    kind: "script_error",
    severity: "warning",
    ...position,
    message: `Nothing was drawn on ${quote(selector, 40)}.`,
    fix: "Draw on it in a script. If that takes long, set window.galleyReady to a promise that resolves when it is done.",
  }));
}
