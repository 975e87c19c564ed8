/** The title, the page and the look that all built-in templates share. Sizes are in em, so `format.font_size` scales them. */
export const HEAD = `<meta charset="utf-8">
<title>{{document_title}}</title>
<style>
@page {
  margin: 18mm 18mm 20mm;
  font: 7.5pt "Helvetica Neue", "Segoe UI", Arial, "Noto Sans", "Noto Sans Arabic", sans-serif;
  color: #5f6873;
  @bottom-{{page.start}} { content: {{cssString running}}; direction: {{page.dir}}; text-align: {{page.start}} }
  @bottom-{{page.end}} {
    content: {{cssString labels.page}} " " counter(page) " " {{cssString labels.page_of}} " " counter(pages);
    direction: {{page.dir}}; text-align: {{page.end}}; white-space: nowrap;
  }
}
:root { --accent: {{page.accent}}; --ink: {{page.ink}}; --tint: {{page.tint}}; --soft: #5f6873; --rule: #dde1e6 }
body {
  font: 9.5pt/1.45 "Helvetica Neue", "Segoe UI", Arial, "Noto Sans", "Noto Sans Arabic", sans-serif;
  color: #1c2127; overflow-wrap: anywhere;
}
body, h1, h2, h3, p, dl, dd, figure { margin: 0 }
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
.letterhead > .brand { flex: 1 0 25%; min-width: 0; max-width: none }
.brand .logo { width: 55mm }
.brand b { font-size: 1.5em; line-height: 1.25 }
.opening { display: flex; gap: 8mm; margin: 6mm 0 8mm }
.opening > * { flex: 1; min-width: 0 }
.facts { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: .15em 1.2em; align-content: start }
.opening > .facts { flex: 0 0 76mm; max-width: 48% }
.opening > * + .facts dd { text-align: end }
table { width: 100%; border-spacing: 0; font-variant-numeric: tabular-nums }
th, td { padding: .5em 0; padding-inline-start: 1.6em; text-align: start; vertical-align: top; border-bottom: 1px solid var(--rule) }
thead th { padding-inline-start: calc(1.6em / .82); vertical-align: bottom; border-bottom-color: var(--ink); overflow-wrap: normal }
tr > :is(th, td):first-child { padding-inline-start: 0 }
.figure { text-align: right }
.figure[colspan] { text-align: end }
td.figure, .whole { white-space: nowrap }
.wide { width: 100%; min-width: 9em }
.with-next { break-after: avoid }
[data-carry-in], [data-carry-out] { color: var(--soft) }
.closing { display: flex; gap: 8mm; align-items: start; padding-top: 5mm }
.last { break-before: avoid; break-inside: avoid }
.last > td { padding: 0; border: 0 }
.closing > :first-child { flex: 1; min-width: 0; padding-top: .45em }
.closing > :first-child > * + * { margin-top: 3.5mm }
.sums { flex: 0 0 76mm; max-width: 48% }
.sums p { display: flex; justify-content: space-between; gap: 1em; padding: .25em 0 }
.sums .whole { flex: none }
.sums .soft { display: inline-block; font-size: .86em }
.sums .grand {
  flex-wrap: wrap; gap: 0 1em; margin-top: .5em; padding: .65em .8em; font-size: 1.15em; font-weight: 700;
  background: var(--accent); color: {{page.on_accent}};
}
.pay { display: flex; flex-wrap: wrap; gap: 4mm; margin-top: 3mm; align-items: start }
.pay > .facts { flex: 1 1 56mm; column-gap: .9em }
.pay figure { text-align: center; font-size: .9em }
.pay svg { display: block; width: 24mm; height: 24mm; margin: 0 auto 1.5mm }
.after { margin-top: 6mm; break-before: avoid }
.prose { font-size: 1.08em; line-height: 1.55 }
.prose :is(.text, ul) { margin: 0 0 .8em }
.prose ul { padding-inline-start: 1.3em }
.prose li:last-child { break-before: avoid }
.prose li::marker { color: var(--ink) }
.signature { padding-top: 1.5mm; margin-top: 15mm; border-top: 1px solid var(--soft) }
</style>`;
