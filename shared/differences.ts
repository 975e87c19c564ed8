import type { Difference } from "./tools/history.ts";

/** What kind of change it is, such as "Note added". It holds none of the document's text. */
export function differenceTitle({ subject, change, name = "", count, before, after }: Difference): string {
  if (subject === "page") {
    const first = change === "moved" || change === "removed" ? before.page : after.page;
    const pages = count ? `${count} pages from page ${first}` : `Page ${first}`;
    return `${pages} ${change}${change === "moved" ? ` to ${after.page}` : ""}`;
  }
  if (subject === "look" && !name) return "Looks different";
  // A file names its own kinds of annotation, and only a plain word or two passes for one.
  const kind = subject !== "field" && /^[a-z]{1,12}(_[a-z]{1,12})?$/.test(name) ? name.replace("_", " ") : subject;
  return `${kind.charAt(0).toUpperCase()}${kind.slice(1)} ${change}${count ? ` on ${count} pages` : ""}`;
}
