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
