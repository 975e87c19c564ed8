import { GalleyError, invalid } from "../../../shared/errors.ts";
import { quote } from "../../../shared/wording.ts";
import { flatten } from "../../pdf/leaf.ts";
import { lastOf, type Match } from "./matches.ts";
import type { Prose } from "./prose.ts";

const PAGES_NAMED = 10;
const MOST_OCCURRENCES = 2000;

export interface Quoting {
  quote: string;
  page?: number | undefined;
  occurrence?: number | undefined;
  all?: boolean | undefined;
}

function pagesOf(matches: Match[]): string {
  const pages = [...new Set(matches.map(([{ page }]) => page))];
  const list = pages.slice(0, PAGES_NAMED).join(", ");
  return `${pages.length === 1 ? "page" : "pages"} ${list}${pages.length > PAGES_NAMED ? ", …" : ""}`;
}

function withoutOverlaps(matches: Match[]): Match[] {
  let [page, end] = [0, 0];
  return matches.filter((match) => {
    if ((match[0].page - page || match[0].start - end) < 0) return false;
    ({ page, end } = lastOf(match));
    return true;
  });
}

/** Whole words count first: "total" means "subtotal" only where it is nowhere on its own. */
async function search(prose: Prose, text: string, page?: number): Promise<{ matches: Match[]; hasText: boolean }> {
  const book = await prose.book(page);
  const all = book.find(flatten(text)).filter(([first]) => !page || first.page === page);
  const whole = all.filter((match) => book.isWhole(match));
  return {
    matches: withoutOverlaps(whole.length > 0 ? whole : all),
    hasText: page ? book.leaf(page).flat !== "" : book.hasText,
  };
}

/** One match, unless `all` is set. `mayTakeAll` says whether to suggest that. */
export async function findQuote(prose: Prose, quoting: Quoting, mayTakeAll: boolean): Promise<Match[]> {
  const { page, occurrence, all } = quoting;
  const [text, where] = [quote(quoting.quote), page ? `on page ${page}` : "in the document"];
  if (all && occurrence) throw invalid("occurrence: give either it or all.");
  const { matches, hasText } = await search(prose, quoting.quote, page);
  if (!hasText) {
    const subject = page ? `page ${page}` : "the document";
    throw invalid(`quote: ${subject} has no text to quote, as is usual for a scan. Give a page and a box.`);
  }
  if (matches.length === 0) {
    const elsewhere = page ? (await search(prose, quoting.quote)).matches : [];
    const wayOut = elsewhere.length > 0 ? `It is on ${pagesOf(elsewhere)}.` : "Quote it as read_pdf gives it.";
    throw invalid(`quote: ${text} is not ${where}. ${wayOut}`);
  }
  const count = `${text} occurs ${matches.length === 1 ? "once" : `${matches.length} times`}, on ${pagesOf(matches)}.`;
  if (occurrence) {
    if (occurrence > matches.length) throw invalid(`occurrence: ${count}`);
    return matches.slice(occurrence - 1, occurrence);
  }
  if (matches.length > 1 && !all) {
    const ways = `occurrence${page ? "" : " or page"}${mayTakeAll ? ", or set all" : ""}`;
    throw invalid(`quote: ${count} Quote more of it, or give ${ways}.`);
  }
  if (matches.length <= MOST_OCCURRENCES) return matches;
  throw new GalleyError("too_large", `all: ${count} The limit is ${MOST_OCCURRENCES}. Give a page, or quote more.`);
}
