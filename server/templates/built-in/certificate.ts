import type { z } from "zod";
import { group, list, multiline, text } from "../../invoice/fields.ts";
import { pageOf } from "./parts/blocks.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { customFieldsSchema, openingFields, signatorySchema } from "./parts/document-fields.ts";
import { factsOf, naming, present, shownNumber, sizeFor } from "./parts/shown.ts";

const BODY = `
<main style="font-size: {{text_size}}em">
{{> builtin-brand}}
<section>
<h1 style="font-size: {{title_size}}em"><bdi>{{heading}}</bdi></h1>
<p class="soft lead"><bdi>{{introduction}}</bdi></p>
<p class="name" style="font-size: {{name_size}}em"><bdi>{{recipient.name}}</bdi></p>
{{#if description}}<p class="soft lead text"><bdi>{{description}}</bdi></p>{{/if}}
{{#if achievement}}<p class="achievement" style="font-size: {{achievement_size}}em"><bdi>{{achievement}}</bdi></p>{{/if}}
</section>
<footer>
<div class="row">{{#each signatories}}<div class="signature">{{#if this.name}}<b><bdi>{{this.name}}</bdi></b>{{/if}}{{#if role}}<p class="soft"><bdi>{{role}}</bdi></p>{{/if}}</div>{{/each}}</div>
<div class="row details small">{{#each facts}}<p><bdi class="soft">{{this.label}}</bdi>&ensp;<bdi>{{this.value}}</bdi></p>{{/each}}</div>
</footer>
</main>
`;

const CSS = `
@page { size: A4 landscape; margin: 12mm; @bottom-left { content: none } @bottom-right { content: none } }
main {
  box-sizing: border-box; display: flex; flex-direction: column; justify-content: space-between; gap: 5mm;
  min-height: 99.5vh; padding: 13mm 16mm 10mm; text-align: center;
  border: 2mm solid var(--accent); outline: 1px solid var(--accent); outline-offset: -4mm;
}
.brand .logo { margin: auto; object-position: center }
h1 { margin-bottom: .65em }
.lead { max-width: 190mm; margin: auto; font-size: 1.25em }
.name { margin-top: 1mm; font-family: Georgia, "Noto Serif", "Noto Naskh Arabic", serif; line-height: 1.3 }
.name::after { content: ""; display: block; width: 24mm; margin: .28em auto .35em; border-top: 2px solid var(--accent) }
.achievement { margin-top: 1mm; font-weight: 700; line-height: 1.3 }
.row { display: flex; justify-content: center; gap: 0 12mm }
.signature { flex: 0 1 62mm; margin-top: 3.6em }
.details { flex-wrap: wrap; margin-top: 2em }
`;

/** About what fills the frame at full size. */
const ROOMY_CHARACTERS = 420;
const SMALLEST_TEXT = 0.68;

/** A certificate is one page, so much text is set smaller. A signatory's column is narrow, and counts for more. */
function textSizeFor(texts: (string | undefined)[], signatories: z.infer<typeof signatorySchema>[] = []): number {
  const longest = Math.max(0, ...signatories.map(({ name, role }) => present(name, role).join("").length));
  const load =
    present(...texts)
      .join("")
      .replaceAll("\n", " ".repeat(60)).length +
    3 * longest;
  return Number(Math.min(1, Math.max(SMALLEST_TEXT, Math.sqrt(ROOMY_CHARACTERS / load))).toFixed(2));
}

export const certificate = defineBuiltIn({
  id: "certificate",
  name: "Certificate",
  description: "A framed landscape page for a course, an award or a membership, with lines to sign on.",
  html: pageOf(BODY, CSS),
  fields: {
    title: text("Title", 300).optional(),
    ...openingFields,
    introduction: text("Line above the name", 300).optional(),
    recipient: group("Recipient", { name: text("Name", 300) }),
    description: multiline("Text under the name", 1000).optional(),
    achievement: text("Course or award", 300).optional(),
    signatories: list("Signatories", signatorySchema, 0, 4).optional(),
    custom_fields: customFieldsSchema,
  },
  sampleData: {
    title: "Certificate of completion",
    number: "C-2027-0158",
    issue_date: "2027-03-18",
    locale: "en-IE",
    seller: { name: "Example Studio Ltd" },
    recipient: { name: "A. Sample" },
    description: "for completing the twelve-week course",
    achievement: "Typography for print and screen",
    signatories: [
      { name: "B. Specimen", role: "Course leader" },
      { name: "C. Example", role: "Studio director" },
    ],
  },
  work(data, locale, today) {
    const { labels } = locale;
    const issued = data.issue_date ?? today;
    const heading = data.title ?? labels.certificate;
    const context = {
      ...naming([heading, data.recipient.name], data.seller?.name, locale),
      heading,
      introduction: data.introduction ?? labels.awarded_to,
      text_size: textSizeFor(
        [data.seller?.name, heading, data.introduction, data.recipient.name, data.description, data.achievement],
        data.signatories,
      ),
      title_size: sizeFor(heading, 3),
      name_size: sizeFor(data.recipient.name, 4.2),
      achievement_size: sizeFor(data.achievement ?? "", 1.9),
      facts: factsOf(
        [
          [labels.date, locale.date(issued)],
          [labels.number, shownNumber(data.number, locale)],
        ],
        data.custom_fields,
      ),
    };
    return { context, facts: { customer: data.recipient.name, date: issued } };
  },
});
