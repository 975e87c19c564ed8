/** Someone else's text as one short JSON string, so that it cannot pass for Galley's own words. */
export function quote(text: string, maxLength = 60): string {
  const characters = [
    ...text
      .slice(0, maxLength * 8)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
  ];
  const shown = characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join("")}…` : characters.join("");
  return JSON.stringify(shown);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function fileSize(bytes: number): string {
  return bytes < 1_000_000 ? `${Math.max(1, Math.round(bytes / 1000))} kB` : `${(bytes / 1_000_000).toFixed(1)} MB`;
}

export function quoteAll(names: string[], shown = 20): string {
  const more = names.length > shown ? ` and ${names.length - shown} more` : "";
  return `${names
    .slice(0, shown)
    .map((name) => quote(name, 40))
    .join(", ")}${more}`;
}

export function foldName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("%", "percent")
    .replaceAll("#", "no")
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}
