// The Handlebars blocks that make the built-in templates one family.
import { HEAD } from "./head.ts";

const LOGO = `{{#if logo}}<img class="logo" src="{{logo}}" alt="{{#if sender.name}}{{sender.name}}{{else}}Logo{{/if}}">{{/if}}`;

const BRAND = `<div class="brand">{{#if logo}}{{> builtin-logo}}{{else if sender.name}}<b><bdi>{{sender.name}}</bdi></b>{{/if}}</div>`;

const ADDRESS = `{{#each address}}<p><bdi>{{this}}</bdi></p>{{/each}}`;

const IDS = `{{#each ids}}<p class="soft">{{this.label}} <bdi>{{this.value}}</bdi></p>{{/each}}`;

const LETTERHEAD = `{{#if (or logo sender)}}<header class="letterhead">
{{> builtin-brand}}
{{#with sender}}
<div class="small">{{#if @root.logo}}{{#if name}}<b><bdi>{{name}}</bdi></b>{{/if}}{{/if}}{{> builtin-address}}</div>
{{#if (or reach.length ids.length)}}<div class="small">{{#each reach}}<p><bdi>{{this}}</bdi></p>{{/each}}{{> builtin-ids}}</div>{{/if}}
{{/with}}
</header>{{/if}}`;

const PARTY = `{{#if name}}<b><bdi>{{name}}</bdi></b>{{/if}}{{> builtin-address}}
{{#each reach}}<p class="soft"><bdi>{{this}}</bdi></p>{{/each}}{{> builtin-ids}}`;

const FACTS = `{{#each this}}<dt><bdi>{{this.label}}</bdi></dt><dd><bdi>{{this.value}}</bdi></dd>{{/each}}`;

const OPENING = `{{> builtin-letterhead}}
<h1><bdi>{{heading}}</bdi></h1>
<section class="opening">
{{#each addressees}}<div><p class="label">{{this.label}}</p>{{> builtin-party}}</div>{{else}}<div></div>{{/each}}
<dl class="facts">{{> builtin-facts facts}}</dl>
</section>`;

const CARRY = `<tr data-carry-in><td class="figure" colspan="{{label_span}}">{{labels.brought_forward}}</td><td class="figure carry"></td></tr>
<tr data-carry-out><td class="figure" colspan="{{label_span}}">{{labels.carried_forward}}</td><td class="figure carry"></td></tr>`;

const SUMS = `<div class="sums">
{{#each sums}}<p{{#if @last}} class="grand"{{/if}}><span><bdi>{{this.label}}</bdi>{{#if note}} <span class="soft">{{note}}</span>{{/if}}</span> <span class="whole">{{this.value}}</span></p>{{/each}}
</div>`;

const PAYMENT = `{{#with pay}}<section>
<p class="label">{{@root.labels.payment}}</p>
{{#if terms}}<p class="text"><bdi>{{terms}}</bdi></p>{{/if}}
<div class="pay small">
{{#with qr}}<figure class="soft"><svg viewBox="0 0 {{size}} {{size}}" role="img" aria-label="{{@root.labels.scan_to_pay}}"><path fill="#fff" d="M0 0H{{size}}V{{size}}H0z"/><path d="{{path}}"/></svg>{{@root.labels.scan_to_pay}}</figure>{{/with}}
<dl class="facts">{{> builtin-facts details}}
{{#if link}}<dt>{{@root.labels.pay_online}}</dt><dd><a href="{{link}}"><bdi>{{link}}</bdi></a></dd>{{/if}}</dl>
</div>
</section>{{/with}}`;

const SMALL_PRINT = `{{#if notes}}<section class="after"><p class="label">{{labels.notes}}</p><p class="text"><bdi>{{notes}}</bdi></p></section>{{/if}}
{{#if seller.legal_note}}<p class="after small soft text"><bdi>{{seller.legal_note}}</bdi></p>{{/if}}`;

const COVER = `<style>
@page :first { @bottom-left { content: none } @bottom-right { content: none } }
.cover { display: flex; flex-direction: column; min-height: 98vh; break-after: page }
.cover > .title { margin: auto 0; padding: 12mm 0 24mm }
.cover .logo { width: 70mm; height: 22mm }
.cover h1 { font-size: {{title_size}}em; line-height: 1.15 }
.cover h1::after { content: ""; display: block; width: 24mm; margin: 8mm 0; border-top: 4px solid var(--accent) }
.cover .lead { font-size: 1.4em; line-height: 1.35 }
.cover > .facts { padding-top: 4mm; border-top: 1px solid var(--rule) }
h2 { margin: 1.7em 0 .6em; font-size: 1.4em; line-height: 1.25; color: var(--ink) }
nav galley-toc > a[data-level] { font-weight: 400 }
</style>
<section class="cover">
{{> builtin-brand}}
<div class="title">
<h1><bdi>{{heading}}</bdi></h1>
{{#each leads}}<p class="lead soft"><bdi>{{this}}</bdi></p>{{/each}}
</div>
<dl class="facts">{{> builtin-facts facts}}</dl>
</section>`;

const PROSE = `{{#each this}}{{#if items}}<ul dir="auto">{{#each items}}<li>{{> builtin-spans}}</li>{{/each}}</ul>
{{else}}<p class="text" dir="auto">{{> builtin-spans spans}}</p>{{/if}}{{/each}}`;

const SPANS = `{{#each this}}{{#if anchor}}<a href="#{{anchor}}">{{words}}</a>{{else if strong}}<b>{{words}}</b>{{else}}{{words}}{{/if}}{{/each}}`;

const BLOCKS: Readonly<Record<string, string>> = {
  "builtin-head": HEAD,
  "builtin-logo": LOGO,
  "builtin-brand": BRAND,
  "builtin-address": ADDRESS,
  "builtin-ids": IDS,
  "builtin-letterhead": LETTERHEAD,
  "builtin-party": PARTY,
  "builtin-facts": FACTS,
  "builtin-opening": OPENING,
  "builtin-carry": CARRY,
  "builtin-sums": SUMS,
  "builtin-payment": PAYMENT,
  "builtin-small-print": SMALL_PRINT,
  "builtin-cover": COVER,
  "builtin-prose": PROSE,
  "builtin-spans": SPANS,
};

export function blocksUsedBy(html: string): Record<string, string> {
  const used = [...html.matchAll(/\{\{> ([\w-]+)/g)].map(([, name = ""]) => {
    const block = BLOCKS[name] ?? "";
    return { [name]: block, ...blocksUsedBy(block) };
  });
  return Object.assign({}, ...used);
}

/**
 * The totals, with `aside` beside them. They are the table's last row, because Chromium ignores `break-before: avoid`
 * on a block that follows a table from an earlier page.
 */
export function closingRow(aside = ""): string {
  return `<tr class="last"><td colspan="{{@root.column_count}}"><div style="font-size: {{@root.closing_size}}em">
<section class="closing"><div>${aside}</div>{{> builtin-sums @root}}</section>
{{#unless @root.has_long_notes}}{{> builtin-small-print @root}}{{/unless}}
</div></td></tr>`;
}

/** Notes that may need pages of their own follow the table. */
export const LONG_NOTES = "{{#if has_long_notes}}{{> builtin-small-print}}{{/if}}";

/** A whole document around a template's body and its own rules. */
export function pageOf(body: string, css = ""): string {
  return `<!doctype html>
<html lang="{{page.lang}}" dir="{{page.dir}}">
<head>
{{> builtin-head}}
${css && `<style>${css}</style>\n`}</head>
<body>${body}</body>
</html>
`;
}
