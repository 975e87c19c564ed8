import type { z } from "zod";
import { quote } from "../../../shared/wording.ts";
import { group, list, refuse, text } from "../../invoice/fields.ts";
import { partyFields } from "../../invoice/shared-fields.ts";
import { pageOf } from "./parts/blocks.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { customFieldsSchema, openingFields, signatorySchema } from "./parts/document-fields.ts";
import { SAMPLE_CONTRACT } from "./parts/long-samples.ts";
import { type Block, proseField, proseOf, type Span } from "./parts/prose.ts";
import { factsOf, naming, shorten, shownNumber, shownParty, sizeFor } from "./parts/shown.ts";

const BODY = `
{{> builtin-cover}}
<h2 data-toc-skip class="first">{{labels.contents}}</h2>
<nav data-toc></nav>
<h2 data-toc-skip>{{labels.parties}}</h2>
<div class="parties">{{#each signers}}<div>{{#if role}}<p class="label"><bdi>{{role}}</bdi></p>{{/if}}{{> builtin-party}}</div>{{/each}}</div>
<div class="prose">
{{> builtin-prose recitals}}
{{#each articles}}
<h2 id="{{anchor}}"><span class="index">{{index}}</span> <bdi>{{this.heading}}</bdi></h2>
{{#if paragraphs.length}}<div class="clause">{{> builtin-prose paragraphs}}</div>{{/if}}
{{#each points}}<div class="clause point" id="{{anchor}}"><span class="index soft">{{index}}</span><div>{{> builtin-prose paragraphs}}</div></div>{{/each}}
{{/each}}
<div class="parties signatures">{{#each signers}}<div>
{{#if role}}<p class="label"><bdi>{{role}}</bdi></p>{{/if}}<b><bdi>{{this.name}}</bdi></b>
<div>
<p class="signature small soft">{{@root.labels.place_and_date}}</p>
<p class="signature small soft">{{@root.labels.signature}}</p>
</div>
<p>{{#if signatory.name}}<bdi>{{signatory.name}}</bdi><br>{{/if}}{{#if signatory.role}}<bdi class="soft">{{signatory.role}}</bdi>{{/if}}</p>
</div>{{/each}}</div>
</div>
{{#each attachments}}<section class="annex prose">
<h2 id="{{anchor}}">{{@root.labels.annex}} {{index}} · <bdi>{{this.heading}}</bdi></h2>
{{> builtin-prose paragraphs}}
</section>{{/each}}
`;

const CSS = `
@page { margin: 22mm 24mm }
h2.first, .annex h2 { margin-top: 0 }
.prose h2 { font-size: 1.12em }
.prose h2:not(.annex *), .clause { padding-inline-start: 13mm }
.index { display: inline-block; min-width: 12mm; margin-inline-start: -13mm; white-space: nowrap }
.point { display: flex; gap: 1mm }
.point > div { flex: 1; min-width: 0 }
.parties { display: grid; grid-template-columns: 1fr 1fr; gap: 8mm 12mm; margin-bottom: 7mm }
.parties > div { min-width: 0; break-inside: avoid }
.signatures { gap: 0 12mm; margin: 0; break-before: avoid; break-inside: avoid }
.signatures > div { padding-top: 9mm }
.annex { break-before: page }
.annex h2 { font-size: 1.3em }
`;

const idSchema = text("Name for references", 100)
  .describe("[[name]] in any text prints as this one's number, with a link")
  .optional();

const clauseSchema = group("Clause", {
  heading: text("Heading"),
  body: proseField("Text").optional(),
  subclauses: list("Subclauses", group("Subclause", { body: proseField("Text"), id: idSchema }), 0, 1000).optional(),
  id: idSchema,
});

const annexSchema = group("Annex", { heading: text("Heading"), body: proseField("Text"), id: idSchema });

interface Place {
  index: string;
  anchor: string;
}

function clausePlace(...positions: number[]): Place {
  const numbers = positions.map((position) => position + 1);
  return { index: numbers.join("."), anchor: `clause-${numbers.join("-")}` };
}

function annexPlace(position: number): Place {
  return { index: String.fromCharCode("A".charCodeAt(0) + position), anchor: `annex-${position + 1}` };
}

/** Gives a reader of prose that turns each `[[name]]` into a number. */
function referenceReader(
  clauses: z.infer<typeof clauseSchema>[],
  annexes: z.infer<typeof annexSchema>[],
): (text: string | undefined, path: string) => Block[] {
  const links = new Map<string, Span>();
  const add = (id: string | undefined, { index, anchor }: Place, path: string): void => {
    if (id === undefined) return;
    if (links.has(id)) refuse(`${path}.id`, `${quote(id)} is used twice. Give each its own`);
    links.set(id, { words: index, anchor });
  };
  for (const [position, { id, subclauses = [] }] of clauses.entries()) {
    add(id, clausePlace(position), `clauses.${position}`);
    for (const [inner, subclause] of subclauses.entries())
      add(subclause.id, clausePlace(position, inner), `clauses.${position}.subclauses.${inner}`);
  }
  for (const [position, { id }] of annexes.entries()) add(id, annexPlace(position), `annexes.${position}`);
  return (prose, path) =>
    proseOf(prose, (name) => links.get(name) ?? refuse(path, `No clause or annex has the id ${quote(name)}`));
}

export const contract = defineBuiltIn({
  id: "contract",
  name: "Contract",
  description: "A cover, contents, numbered clauses with cross-references, lines to sign on, and annexes.",
  html: pageOf(BODY, CSS),
  fields: {
    title: text("Title", 500).optional(),
    ...openingFields,
    parties: list(
      "Parties",
      group("Party", {
        ...partyFields,
        name: text("Name"),
        role: text("Role", 200).describe('Such as "Supplier"').optional(),
        signatory: signatorySchema.optional(),
      }),
      1,
      10,
    ),
    preamble: proseField("Preamble").optional(),
    clauses: list("Clauses", clauseSchema, 1, 1000),
    annexes: list("Annexes", annexSchema, 0, 26).optional(),
    custom_fields: customFieldsSchema,
  },
  sampleData: SAMPLE_CONTRACT,
  work(data, locale, today) {
    const { labels } = locale;
    const { parties, clauses, annexes = [] } = data;
    const issued = data.issue_date ?? today;
    const heading = data.title ?? labels.contract;
    const read = referenceReader(clauses, annexes);
    const context = {
      ...naming([heading], data.seller?.name, locale),
      heading,
      title_size: sizeFor(heading, 3.4),
      leads: parties.map(({ name }) => shorten(name, 200)),
      facts: factsOf(
        [
          [labels.date, locale.date(issued)],
          [labels.number, shownNumber(data.number, locale)],
        ],
        data.custom_fields,
      ),
      signers: parties.map((party) => ({ ...shownParty(party, locale), role: party.role, signatory: party.signatory })),
      recitals: read(data.preamble, "preamble"),
      articles: clauses.map((clause, position) => ({
        ...clausePlace(position),
        heading: clause.heading,
        paragraphs: read(clause.body, `clauses.${position}.body`),
        points: (clause.subclauses ?? []).map(({ body }, inner) => ({
          ...clausePlace(position, inner),
          paragraphs: read(body, `clauses.${position}.subclauses.${inner}.body`),
        })),
      })),
      attachments: annexes.map((annex, position) => ({
        ...annexPlace(position),
        heading: annex.heading,
        paragraphs: read(annex.body, `annexes.${position}.body`),
      })),
    };
    const other = parties.find(({ name }) => name !== data.seller?.name);
    return { context, facts: { customer: (data.seller ? other : parties.at(-1))?.name, date: issued } };
  },
});
