// The Handlebars blocks that make the built-in templates one family.

const HEAD = `<meta charset="utf-8">
<title>{{document_title}}</title>
<style>
@page {
  margin: 18mm 18mm 20mm;
  font: 7.5pt "Helvetica Neue", "Segoe UI", "Noto Sans", "Noto Sans Arabic", Arial, sans-serif;
  color: #5f6873;
  @bottom-{{page.start}} { content: {{cssString running}}; direction: {{page.dir}}; text-align: {{page.start}} }
  @bottom-{{page.end}} {
    content: {{cssString labels.page}} " " counter(page) " " {{cssString labels.page_of}} " " counter(pages);
    direction: {{page.dir}}; text-align: {{page.end}}; white-space: nowrap;
  }
}
:root { --accent: {{page.accent}}; --ink: {{page.ink}}; --tint: {{page.tint}}; --soft: #5f6873; --rule: #dde1e6 }
body {
  font: 9.5pt/1.45 "Helvetica Neue", "Segoe UI", "Noto Sans", "Noto Sans Arabic", Arial, sans-serif;
  color: #1c2127; overflow-wrap: anywhere;
}
h1, h2, h3, p, dl, dd, figure { margin: 0 }
h1 { font-size: 2.6em; line-height: 1.2; font-weight: 400; color: var(--ink) }
a { color: inherit; text-decoration: none }
.logo { display: block; max-width: 100%; height: 16mm; object-fit: contain; object-position: {{page.start}} top }
.soft, dt { color: var(--soft) }
.small { font-size: .86em }
.text { white-space: pre-line }
.label, thead th { font-size: .82em; font-weight: 700; color: var(--ink) }
.label { margin-bottom: .4em; break-after: avoid }
.letterhead { display: flex; gap: 7mm; padding-bottom: 5mm; margin-bottom: 8mm; border-bottom: 2px solid var(--accent) }
.letterhead > div { max-width: 31% }
.letterhead > .brand { flex: 1; min-width: 0; max-width: none }
.brand .logo { width: 55mm }
.brand b { font-size: 1.5em; line-height: 1.25 }
.opening { display: flex; gap: 8mm; margin: 6mm 0 8mm }
.opening > * { flex: 1; min-width: 0 }
.facts { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: .15em 1.2em; align-content: start }
.opening > .facts { flex: 0 0 78mm; max-width: 48% }
.opening > * + .facts dd { text-align: end }
table { width: 100%; border-spacing: 0; font-variant-numeric: tabular-nums }
th, td { padding: .55em .7em; text-align: start; vertical-align: top; border-bottom: 1px solid var(--rule) }
thead th { vertical-align: bottom; border-bottom-color: var(--ink); overflow-wrap: normal }
tr > :first-child { padding-inline-start: 0 }
tr > :last-child { padding-inline-end: 0 }
.figure { text-align: end }
td.figure, .whole { white-space: nowrap }
.wide { width: 100% }
.with-next { break-after: avoid }
[data-carry-in], [data-carry-out] { color: var(--soft); text-align: end }
.closing { display: flex; gap: 8mm; align-items: start; padding-top: 4mm; break-before: avoid; break-inside: avoid }
.closing > :first-child { flex: 1; min-width: 0; padding-top: .3em }
.closing > :first-child > * + * { margin-top: 3.5mm }
.sums { flex: 0 0 78mm; max-width: 48% }
.sums p { display: flex; justify-content: space-between; gap: 1em; padding: .25em 0 }
.sums .whole { flex: none }
.sums .grand {
  flex-wrap: wrap; gap: 0 1em; margin-top: .5em; padding: .65em .8em; font-size: 1.15em; font-weight: 700;
  background: var(--accent); color: {{page.on_accent}};
}
.pay { display: flex; gap: 6mm; margin-top: 7mm; padding-top: 4mm; border-top: 1px solid var(--rule) }
.pay > div { flex: 1; min-width: 0 }
.pay p + .facts { margin-top: .5em }
.pay figure { flex: none; text-align: center }
.pay svg { display: block; width: 26mm; height: 26mm; margin: 0 auto 1.5mm }
.pay, .after { break-before: avoid }
.pay { break-inside: avoid }
.after { margin-top: 6mm }
.signature { padding-top: 1.5mm; margin-top: 15mm; border-top: 1px solid var(--soft) }
</style>`;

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

const CARRY = `<tr data-carry-in><td class="figure" colspan="{{carry_span}}">{{labels.brought_forward}}</td><td class="figure carry"></td></tr>
<tr data-carry-out><td class="figure" colspan="{{carry_span}}">{{labels.carried_forward}}</td><td class="figure carry"></td></tr>`;

const SUMS = `<div class="sums">
{{#each sums}}<p{{#if @last}} class="grand"{{/if}}><span><bdi>{{this.label}}</bdi>{{#if note}} <span class="soft">{{note}}</span>{{/if}}</span> <span class="whole">{{this.value}}</span></p>{{/each}}
</div>`;

const PAYMENT = `{{#with pay}}<section class="pay">
<div>
<p class="label">{{@root.labels.payment}}</p>
{{#if terms}}<p class="text"><bdi>{{terms}}</bdi></p>{{/if}}
<dl class="facts">{{> builtin-facts details}}
{{#if link}}<dt>{{@root.labels.pay_online}}</dt><dd><a href="{{link}}"><bdi>{{link}}</bdi></a></dd>{{/if}}</dl>
</div>
{{#with qr}}<figure class="small soft"><svg viewBox="0 0 {{size}} {{size}}" role="img" aria-label="{{@root.labels.scan_to_pay}}"><path fill="#fff" d="M0 0H{{size}}V{{size}}H0z"/><path d="{{path}}"/></svg>{{@root.labels.scan_to_pay}}</figure>{{/with}}
</section>{{/with}}`;

const SMALL_PRINT = `{{#if notes}}<section class="after"><p class="label">{{labels.notes}}</p><p class="text"><bdi>{{notes}}</bdi></p></section>{{/if}}
{{#if seller.legal_note}}<p class="after small soft text"><bdi>{{seller.legal_note}}</bdi></p>{{/if}}`;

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
