import filenamify from "filenamify";

/** Three bytes to a character at most, which with the extension stays within every file system's 255. */
const MAX_CHARACTERS = 80;

/** A name that is safe on every system, has no folder in it and ends in ".pdf". */
export function pdfFilename(wanted: string): string {
  const stem = wanted
    .toWellFormed()
    .trim()
    .replace(/\.pdf$/i, "")
    .replace(/:\s+/g, " - ");
  const safe = (name: string): string => filenamify(name, { replacement: "-", maxLength: MAX_CHARACTERS });
  // Trimming can bare a name that Windows reserves, so the check runs again.
  return `${safe(safe(stem).replace(/^[-.\s]+|[-\s]+$/g, "") || "document")}.pdf`;
}
