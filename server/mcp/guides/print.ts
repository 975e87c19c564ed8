import { LIMITS } from "../../../shared/limits.ts";

export const GUIDE = `Chromium prints the page, so all of its CSS works. Backgrounds are printed and the body has no margin.

## Width and margins

Let content take the page's width: use % and no fixed width on the body, since the person may change paper and margins.
Set margins with \`format\` or \`@page\`, not with padding, which reaches only the first and last page.
Content that is too wide shrinks or is cut off, and the findings say so.

## Headers and footers

\`header_html\`, \`footer_html\` and a template's header and footer components repeat on every page. They have the
body's fonts and styles, and their height is reserved.

\`\`\`html
<div data-pages="not-first">Annual report</div>
<div>Page <span class="pageNumber"></span> of <span class="totalPages"></span></div>
\`\`\`

- \`data-pages\` takes first, last, not-first and not-last; with several, all must hold.
- \`--page-margin-top\`, \`-right\`, \`-bottom\` and \`-left\` hold the page's margins. To reach the paper's edges:
  \`margin-left: calc(-1 * var(--page-margin-left)); margin-right: calc(-1 * var(--page-margin-right))\`.
- A \`<style>\` in a header or footer applies to it alone.

For plain text, page margin boxes work too. They lie in the margin and take no room from the body:

\`\`\`css
@page { @bottom-right { content: counter(page) " / " counter(pages) } }
@page { @top-left { content: {{cssString title}} } }
\`\`\`

## Page breaks

These defaults give way to any rule of yours:

- A table row, a figure and a short table stay whole, unless too tall for a page.
- A heading or a table's head stays with what follows it.
- A \`<thead>\` repeats on each page, and so does a first row of \`<th>\` cells.
- A long table's closing \`<tfoot>\` with figures is a total: it prints once, with the last row.

Start a page with \`break-before: page\`. Keep a block such as a signature whole with \`break-inside: avoid\`.
\`format.fit_pages\` tightens margins and scale until the document fits.

## Carried subtotals

Give each body row its formatted running total in \`data-carry\`, and add two pattern rows. Galley removes the
patterns, and prints copies at the foot and head of each page break, with the total in the element of class \`carry\`.

\`\`\`html
<tbody>
  <tr data-carry-out><td>Carried forward</td><td class="carry"></td></tr>
  <tr data-carry-in><td>Brought forward</td><td class="carry"></td></tr>
  {{#each rows}}
  <tr data-carry="{{formatCurrency (runningSum ../rows "amount" @index)}}">
    <td>{{name}}</td><td>{{formatCurrency amount}}</td>
  </tr>
  {{/each}}
</tbody>
\`\`\`

## Contents and references

\`toc: true\` adds a linked table of contents with page numbers, and bookmarks. \`<nav data-toc></nav>\` places it, or
\`[toc]\` in Markdown; \`data-toc="2"\` limits its depth, and \`data-toc-skip\` leaves headings out.
A link can print its target's page, or with \`target-text\` its text:

\`\`\`css
a.page::after { content: " (page " target-counter(attr(href), page) ")" }
\`\`\`

## Images, fonts and scripts

Use public or \`data:\` URLs. What is fetched is kept with the document. Scripts run, for up to ${LIMITS.scriptMs / 1000}
seconds. If one draws later, set \`window.galleyReady = false\` and then true, or set it to a promise. Pass data to a
script as \`{{json rows}}\`. Inline SVG prints faster and sharper than a canvas.

## Languages

Set \`language\`, which also sets the text's direction, and use logical properties such as \`text-align: end\`.
`;
