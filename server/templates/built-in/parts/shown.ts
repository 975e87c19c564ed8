// Turns checked data into the pieces that the shared blocks print.
import type { Party } from "../../../invoice/shared-fields.ts";
import type { Locale } from "./locale.ts";

const POSTAL_CODE_LAST =
  /^(US|USA|United States|CA|Canada|AU|Australia|NZ|New Zealand|GB|UK|United Kingdom|IE|Ireland|IN|India)$/i;
const RUNNING_CHARACTERS = 90;

export interface Fact {
  label: string;
  value: string;
}

export interface ShownParty {
  name: string | undefined;
  address: string[];
  reach: string[];
  ids: Fact[];
}

export function present(...texts: (string | false | undefined)[]): string[] {
  return texts.filter((item): item is string => Boolean(item));
}

/** Leaves out the pairs that have no value. */
export function factsOf(pairs: [string, string | undefined][], more: Fact[] = []): Fact[] {
  return [...pairs.flatMap(([label, value]) => (value ? [{ label, value }] : [])), ...more];
}

function addressLines(
  { street, postal_code, city, region, country }: NonNullable<Party["address"]>,
  locale: Locale,
): string[] {
  const place = POSTAL_CODE_LAST.test(country ?? locale.tag.split("-")[1] ?? "")
    ? [present(present(city, region).join(", "), postal_code).join(" ")]
    : [present(postal_code, city).join(" "), region];
  return present(...(street?.split(/\s*\n\s*/) ?? []), ...place, country && locale.country(country));
}

export function shownParty(party: Party | undefined, locale: Locale): ShownParty | undefined {
  if (!party || Object.keys(party).length === 0) return undefined;
  const { labels } = locale;
  return {
    name: party.name,
    address: [...present(party.contact), ...addressLines(party.address ?? {}, locale)],
    reach: present(party.email, party.phone && locale.inOrder(party.phone), party.website),
    ids: factsOf([
      [labels.vat_id, party.vat_id],
      [labels.tax_number, party.tax_number],
      [labels.registration_number, party.registration_number],
      [labels.electronic_address, party.electronic_address],
    ]),
  };
}

export function addressees(pairs: [string, Party | undefined][], locale: Locale): (ShownParty & { label: string })[] {
  return pairs.flatMap(([label, party]) => {
    const shown = shownParty(party, locale);
    return shown ? [{ ...shown, label }] : [];
  });
}

/** A number that is still to be assigned counts as none. */
export function assigned(number: string | undefined): string | undefined {
  return number?.toLowerCase() === "auto" ? undefined : number;
}

/** For documents that need no number: "auto" shows as a draft, and none shows nothing. */
export function shownNumber(number: string | undefined, { labels }: Locale): string | undefined {
  return number && (assigned(number) ?? labels.draft);
}

export function shorten(text: string, length: number): string {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}

/** The title, which names the file, and the line at the foot of each page, which must fit there. */
export function naming(
  words: (string | undefined)[],
  sender: string | undefined,
  locale: Locale,
): Record<"document_title" | "running", string> {
  const title = present(...words);
  // Each part keeps its own direction, so that a number or a date beside Arabic is not reordered.
  const isolated = (part: string): string => (locale.isRightToLeft ? `\u2068${part}\u2069` : part);
  const parts = present(sender, ...title);
  const room = Math.floor(RUNNING_CHARACTERS / Math.min(2, parts.length));
  const [from, ...rest] = [sender, ...title].map((part) => part && isolated(shorten(part, room)));
  return { document_title: title.join(" "), running: present(from, rest.join(" ")).join(" · ") };
}

/** A heading's size in em: the longer, the smaller. */
export function sizeFor(heading: string, largest: number): number {
  return Math.round(10 * Math.max(1.5, largest * Math.min(1, Math.sqrt(40 / heading.length)))) / 10;
}
