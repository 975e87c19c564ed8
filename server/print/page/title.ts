/** Gives the title that the document has or implies. Without one, Chromium would put its URL in the PDF. */
export function ensureTitle(fallback: string): string {
  const title = document.title.trim() || (document.querySelector("h1")?.innerText.replace(/\s+/g, " ").trim() ?? "");
  document.title = title || fallback;
  return title.slice(0, 200);
}
