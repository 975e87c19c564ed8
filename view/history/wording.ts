// The history in a person's words. The server's phrases are written for the agent, with its names for things.
import { labelFrom } from "../data/places.ts";

const NAMES: Record<string, string> = {
  source: "Content",
  header_html: "Header",
  footer_html: "Footer",
  filename: "File name",
  toc: "Table of contents",
  fit_pages: "Fit to pages",
};

const VALUES: Record<string, string> = { true: "on", false: "off" };

function nameOf(path: string): string {
  const [first = "", ...rest] = path.split(".");
  if (first === "margins" && rest[0]) return `${labelFrom(rest[0])} margin`;
  const steps = first === "data" && rest.length > 0 ? rest : [NAMES[first] ?? first];
  return steps
    .map((step, index) => (/^\d+$/.test(step) ? ` ${Number(step) + 1}` : `${index ? ", " : ""}${step}`))
    .join("")
    .replace(/.*/, labelFrom);
}

/** `data.lines.0.quantity: 1 → 3` becomes "Lines 1, quantity: 1 → 3". */
export function readable(change: string): string {
  const [, path, rest = ""] = /^([\w.]+)(: .*| changed)$/s.exec(change) ?? [];
  if (!path) return change.charAt(0).toUpperCase() + change.slice(1);
  if (path === "paper") return `Paper${rest.replace(/\b[a-z](?=\d|[a-z]{3})/g, (letter) => letter.toUpperCase())}`;
  return nameOf(path) + (rest.includes('"') ? rest : rest.replace(/true|false/g, (value) => VALUES[value] ?? value));
}

/** The time alone for today, and the year only if it is another. */
export function whenText(at: string, locale: string): string {
  const [then, now] = [new Date(at), new Date()];
  return then.toLocaleString(locale, {
    hour: "numeric",
    minute: "2-digit",
    ...(then.toDateString() !== now.toDateString() && { day: "numeric", month: "short" }),
    ...(then.getFullYear() !== now.getFullYear() && { year: "numeric" }),
  });
}
