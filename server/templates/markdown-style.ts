export const MARKDOWN_STYLE = `
body {
  margin: 0; color: #1f2328; overflow-wrap: break-word;
  font: 10.5pt/1.55 Inter, "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", Arial, sans-serif;
}
body > :first-child { margin-top: 0 }
body > :last-child { margin-bottom: 0 }
h1, h2, h3, h4, h5, h6 { margin: 1.5em 0 .5em; line-height: 1.25; font-weight: 650 }
h1 { font-size: 2.1em; letter-spacing: -.02em; margin-bottom: .6em }
h2 { font-size: 1.45em; letter-spacing: -.01em; padding-bottom: .25em; border-bottom: 1px solid #d8dee4 }
h3 { font-size: 1.17em }
h4, h5, h6 { font-size: 1em }
h5, h6 { color: #57606a }
p, ul, ol, dl, table, pre, blockquote, figure { margin: 0 0 .85em }
ul, ol { padding-inline-start: 1.6em }
li + li, li > ul, li > ol { margin-top: .2em }
li > ul, li > ol, blockquote > :last-child { margin-bottom: 0 }
li:has(> input, > p > input) { list-style: none }
li input { margin: 0; margin-inline: -1.5em .3em; vertical-align: -.1em }
a { color: #0b5cad; text-decoration: none }
hr { margin: 1.6em 0; border: 0; border-top: 1px solid #d8dee4 }
img { max-width: 100%; max-height: 90vh; object-fit: contain }
blockquote { padding-inline: 1em; color: #4b535c; border-inline-start: 3px solid #c5cdd5 }
table { width: 100%; border-collapse: collapse; font-size: .95em; font-variant-numeric: tabular-nums }
th, td { padding: .42em .65em; vertical-align: top; border-bottom: 1px solid #e1e5ea }
th { font-weight: 650; vertical-align: bottom; background: #f3f5f7; border-bottom-color: #9aa4ae }
th:not([align]) { text-align: start }
td :is(code, a) { overflow-wrap: anywhere }
code, kbd, samp { font: .88em/1.5 "SF Mono", Menlo, Consolas, "Liberation Mono", "DejaVu Sans Mono", monospace }
:not(pre) > code, kbd { padding: .1em .35em; border-radius: 3px; background: #eff1f4 }
pre {
  padding: .8em 1em; border-radius: 5px; background: #f6f8fa; font: inherit; line-height: 1.3;
  white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; box-decoration-break: clone;
}
.footnotes { margin-top: 2em; padding-top: .8em; border-top: 1px solid #d8dee4; font-size: .88em }
.footnotes h2, [data-footnote-backref] { display: none }
.hljs-comment, .hljs-quote, .hljs-meta { color: #626b75 }
.hljs-keyword, .hljs-type, .hljs-doctag, .hljs-deletion { color: #b3242f }
.hljs-string, .hljs-regexp, .hljs-addition, .hljs-name { color: #11633a }
.hljs-number, .hljs-literal, .hljs-attr, .hljs-attribute, .hljs-variable { color: #0550ae }
.hljs-title, .hljs-section, .hljs-built_in, .hljs-selector-class { color: #6639ba }
`;
