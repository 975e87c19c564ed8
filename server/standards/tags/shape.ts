// Gives Chromium's tree, which mirrors the HTML, the shapes that PDF/UA prescribes.
import { ROLE_HINTS } from "../../print/page-api.ts";
import { makeRegular } from "./tables.ts";
import { hasRole, type Kid, type Tag, tagOf } from "./tree.ts";

/** Chromium uses these roles of PDF 2.0, which a reader of PDF 1.7 needs explained. */
export const ROLE_MAP: Readonly<Record<string, string>> = { Em: "Span", Strong: "Span", Aside: "Sect" };

const INLINE = /^(Span|Em|Strong|Code|Link|Quote|Reference|Lbl|Form|Formula|Ruby|RB|RT|RP)$/;
const TEXT_BLOCK = /^(P|H[1-6])$/;
const GROUP = /^(Document|Part|Art|Sect|Div|Aside|BlockQuote)$/;
const OTHER = /^(NonStruct|Caption|Figure|Note|BibEntry|L|LI|Table|TR|TH|TD)$/;
/** Whose children are prescribed, so that a mere wrapper between them has to go. */
const STRICT = /^(L|Table|TR|TOC)$/;
const PARENTS: Readonly<Record<string, string>> = { LI: "L", TR: "Table", TH: "TR", TD: "TR" };
const LANGUAGE = /^[a-z]{1,8}(-[a-z\d]{1,8})*$/i;

function isInline(kid: Kid): boolean {
  return kid.kind !== "tag" || INLINE.test(kid.role);
}

function isText(role: string): boolean {
  return INLINE.test(role) || TEXT_BLOCK.test(role);
}

/** Wraps each run of kids that fail the test. */
function wrapStrays(kids: Kid[], belongs: (kid: Kid) => boolean, wrap: (strays: Kid[]) => Tag): Kid[] {
  const result: Kid[] = [];
  let strays: Kid[] | undefined;
  for (const kid of kids) {
    if (belongs(kid)) {
      result.push(kid);
      strays = undefined;
    } else if (strays) strays.push(kid);
    else {
      strays = [kid];
      result.push(wrap(strays));
    }
  }
  return result;
}

function cellOf(kids: Kid[]): Tag {
  return { ...tagOf("TD", kids), cell: { rows: 1, columns: 1, scope: undefined } };
}

function roleOf({ role, alt, language, attributes, kids }: Tag, parent: string): string {
  const [hinted] = Object.entries(ROLE_HINTS).find(([, hint]) => language?.endsWith(hint)) ?? [];
  if (hinted) return hinted;
  if (/^H([7-9]|\d\d+)$/.test(role)) return "H6";
  // That is <figure>, which holds a picture or anything else, with its caption.
  if (role === "Figure" && !alt && kids.some(({ kind }) => kind === "tag")) return "Div";
  if (role === "Div" && isText(parent)) return "NonStruct";
  if (role === "Form" && !attributes?.join().includes("/Role")) return "NonStruct";
  const isKnown = [INLINE, TEXT_BLOCK, GROUP, OTHER].some((roles) => roles.test(role)) && role !== "Document";
  return isKnown && (PARENTS[role] ?? parent) === parent ? role : "NonStruct";
}

function arranged({ role, kids }: Tag): Kid[] {
  const only = (roles: RegExp, wrap: (strays: Kid[]) => Tag): Kid[] =>
    wrapStrays(kids, (kid) => hasRole(kid, roles), wrap);
  if (GROUP.test(role))
    return wrapStrays(
      kids,
      (kid) => !isInline(kid),
      (strays) => tagOf("P", strays),
    );
  if (role === "L") return only(/^(L|LI)$/, (strays) => tagOf("LI", [tagOf("LBody", strays)]));
  if (role === "LI") return only(/^Lbl$/, (strays) => tagOf("LBody", strays));
  if (role === "Ruby") return only(/^R[TP]$/, (strays) => tagOf("RB", strays));
  if (role === "TR") return only(/^T[HD]$/, cellOf);
  if (role === "TOC")
    return kids.map((kid, index) => tagOf(index > 0 || hasRole(kid, /^Link$/) ? "TOCI" : "Caption", [kid]));
  if (role !== "Table") return kids;
  const caption = kids.find((kid) => hasRole(kid, /^Caption$/));
  const rest = kids.filter((kid) => kid !== caption);
  const rows = wrapStrays(
    rest,
    (kid) => hasRole(kid, /^TR$/),
    (strays) => tagOf("TR", [cellOf(strays)]),
  ) as Tag[];
  makeRegular(rows, () => cellOf([]));
  return caption ? [caption, ...rows] : rows;
}

/** What takes the tag's place: itself, or only its kids. */
function shaped(tag: Tag, parent: string): Kid[] {
  tag.role = roleOf(tag, parent);
  const language = tag.language?.replace(/-x-galley-\w+$/, "");
  tag.language = language && LANGUAGE.test(language) ? language : undefined;
  if (tag.role === "NonStruct") {
    const isInText = isText(parent) || tag.kids.every(({ kind }) => kind !== "tag");
    if (STRICT.test(parent) || (isInText && !tag.language)) return shapedKids(tag, parent);
    tag.role = isInText ? "Span" : "Div";
  }
  tag.kids = shapedKids(tag, tag.role);
  if (tag.role === "Div" && tag.kids.every(isInline)) tag.role = "P";
  tag.kids = arranged(tag);
  return tag.role === "Div" && tag.kids.length === 1 && !tag.language ? tag.kids : [tag];
}

function shapedKids({ kids }: Tag, role: string): Kid[] {
  return kids.flatMap((kid): Kid[] => {
    if (kid.kind === "tag") return shaped(kid, role);
    return kid.kind === "area" && role !== "Link" ? [tagOf("Link", [kid])] : [kid];
  });
}

export function shapeTree(root: Tag): void {
  root.kids = shapedKids(root, root.role);
  root.kids = arranged(root);
}
