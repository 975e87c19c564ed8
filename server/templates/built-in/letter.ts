import { group, list, text } from "../../invoice/fields.ts";
import { partyFields } from "../../invoice/shared-fields.ts";
import { pageOf } from "./parts/blocks.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { customFieldsSchema, openingFields, signatorySchema } from "./parts/document-fields.ts";
import { proseField, proseOf } from "./parts/prose.ts";
import { SAMPLE_BUYER, SAMPLE_SELLER } from "./parts/samples.ts";
import { factsOf, naming, shownNumber, shownParty } from "./parts/shown.ts";

const BODY = `
{{> builtin-letterhead}}
<section class="opening">
<div>{{#with addressee}}{{> builtin-party}}{{/with}}</div>
<dl class="facts">{{> builtin-facts facts}}</dl>
</section>
<main class="prose">
{{#if subject}}<h1><bdi>{{subject}}</bdi></h1>{{/if}}
{{#if salutation}}<p dir="auto" class="text with-next">{{salutation}}</p>{{/if}}
{{> builtin-prose paragraphs}}
<section class="ending">
{{#if closing}}<p><bdi>{{closing}}</bdi></p>{{/if}}
{{#with signatory}}<div class="signed">{{#if this.name}}<b><bdi>{{this.name}}</bdi></b>{{/if}}{{#if role}}<p class="soft"><bdi>{{role}}</bdi></p>{{/if}}</div>{{/with}}
</section>
{{#if enclosures.length}}<section class="after"><p class="label">{{labels.enclosures}}</p>{{#each enclosures}}<p><bdi>{{this}}</bdi></p>{{/each}}</section>{{/if}}
</main>
{{> builtin-small-print}}
`;

const CSS = `
@page { margin-left: 24mm; margin-right: 24mm }
.opening { min-height: 30mm; margin: 14mm 0 10mm }
.opening > .facts { flex-basis: 60mm }
h1 { margin-bottom: 1em; font-size: 1.3em; font-weight: 700 }
.ending { margin-top: 1.4em; break-before: avoid; break-inside: avoid }
.signed { padding-top: 16mm }
`;

export const letter = defineBuiltIn({
  id: "letter",
  name: "Letter",
  description: "A business letter on the sender's letterhead.",
  html: pageOf(BODY, CSS),
  fields: {
    ...openingFields,
    recipient: group("Recipient", partyFields).optional(),
    reference: text("Reference").optional(),
    subject: text("Subject").optional(),
    salutation: text("Salutation").optional(),
    body: proseField("Text"),
    closing: text("Closing").optional(),
    signatory: signatorySchema.optional(),
    enclosures: list("Enclosures", text("Enclosure")).optional(),
    custom_fields: customFieldsSchema,
  },
  sampleData: {
    issue_date: "2027-02-08",
    locale: "en-IE",
    seller: SAMPLE_SELLER,
    recipient: { ...SAMPLE_BUYER, contact: "Head of marketing" },
    reference: "Q-2027-0019",
    subject: "Start of work on your brand identity",
    salutation: "Dear Sir or Madam,",
    body: `Thank you for accepting our quote. We have set aside the next three weeks for your project, and will begin on **15 February** with a workshop at your offices.

To make the most of that morning, please send us beforehand:

- your current logo, in any form that you have
- three brochures or websites that you admire
- the names of those who will approve the design

You will see first sketches a week later. If the date no longer suits you, let us know and we will find another.`,
    closing: "Yours faithfully,",
    signatory: { name: "A. Sample", role: "Studio director" },
    enclosures: ["Project schedule"],
  },
  work(data, locale, today) {
    const { labels } = locale;
    const issued = data.issue_date ?? today;
    const context = {
      ...naming(
        data.subject ? [data.subject] : [labels.letter, data.recipient?.name, issued],
        data.seller?.name,
        locale,
      ),
      addressee: shownParty(data.recipient, locale),
      facts: factsOf(
        [
          [labels.date, locale.date(issued)],
          [labels.number, shownNumber(data.number, locale)],
          [labels.reference, data.reference],
        ],
        data.custom_fields,
      ),
      paragraphs: proseOf(data.body),
    };
    return { context, facts: { customer: data.recipient?.name, date: issued } };
  },
});
