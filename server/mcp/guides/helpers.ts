import { HELPERS } from "../../templates/helpers/index.ts";
import { markdownTable } from "../field-table.ts";

export const HELPER_TABLE = markdownTable(
  ["Helper", "Options", "Gives"],
  [...HELPERS].map(([name, { usage, options = [], about }]) => [`\`${name} ${usage}\``, options.join(", "), about]),
);

export const GUIDE = `Handlebars runs on the body, header and footer when a call gives \`data\` or \`template_id\`.

\`\`\`html
<h1>Order {{number}} for {{customer.name}}, {{formatDate date "long"}}</h1>
<table>
  {{#each items}}
  <tr><td>{{add @index 1}}</td><td>{{name}}</td><td>{{formatCurrency (multiply quantity price)}}</td></tr>
  {{else}}
  <tr><td>Nothing ordered</td></tr>
  {{/each}}
</table>
{{#if note}}<p>{{lines note}}</p>{{/if}}
\`\`\`

## Rules

- A value that is printed but missing or null is an error, which lists every such path with its line. Make one optional
  with \`{{#if note}}\` or \`{{default note ""}}\`. \`#each\` over a missing list prints its \`{{else}}\`.
- Inside \`#each\` and \`#with\`, reach outer data with \`../name\` or \`@root.name\`. Loops have \`@index\`, \`@key\`,
  \`@first\` and \`@last\`. \`@today\` is the date in the workspace's time zone.
- False are: missing, null, false, "", an empty list, and zero, also as "0" or "0.00".
- Data is always text: in HTML, attributes, CSS, scripts and Markdown. A \`javascript:\` URL from data is dropped.
  Only \`{{{three braces}}}\` print it as markup, so keep those for data that you trust.
- Write \`\\{{\` for braces that are only text.
- \`{{> name}}\`, \`{{> "a name"}}\` and \`<pdf4-block id="…"></pdf4-block>\` include a block by name or id.
  \`{{> address buyer}}\` gives it a context, and \`{{> address label="To"}}\` gives it arguments.

## Helpers

The value comes first. Nest with brackets: \`{{#if (gt total 100)}}\`. Numbers may be JSON numbers or decimal strings.
Arithmetic is exact, and halves round away from zero. The locale and currency are the data's top-level \`locale\`
(default en-US) and \`currency\` (no default); \`locale="de-CH"\` sets another for one call.

${HELPER_TABLE}

For an invoice, quote, receipt or credit note, use or copy the built-in template: it works out tax and totals by
EN 16931's rules.
`;
