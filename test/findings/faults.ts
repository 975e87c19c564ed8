// Faults to put into a clean document, each with the kinds of finding that count as finding it.
import { squareUrl } from "../support/mock-web.ts";
import type { Random } from "./clean-documents.ts";

/** Keeps a fault on one page, and marks which. */
const whole = (html: string) => `<div style="break-inside:avoid;position:relative"><p>MARKER</p>${html}</div>`;

export const FAULTS: Record<string, { kinds: string[]; make: (random: Random) => string; hasNoPage?: boolean }> = {
  "cell runs into the next": {
    kinds: ["overlap"],
    make: (r) =>
      whole(
        `<table style="table-layout:fixed;width:300px;white-space:nowrap"><tr><td>${r.words(5)}</td><td>${r.amount()}</td><td>${r.words(1)}</td></tr></table>`,
      ),
  },
  "box too short for its text": {
    kinds: ["overlap"],
    make: (r) =>
      whole(`<div style="height:${r.between(1, 2)}lh;width:260px">${r.words(30)}</div><div>${r.words(60)}</div>`),
  },
  "negative margin": {
    kinds: ["overlap"],
    make: (r) =>
      whole(`<div>${r.words(4)}</div><div style="margin-top:-${r.between(75, 110) / 100}lh">${r.words(5)}</div>`),
  },
  "lines on top of each other": {
    kinds: ["overlap"],
    make: (r) =>
      whole(`<p style="font-size:22px;line-height:${r.between(4, 10)}px;width:220px;padding:14px 0">${r.words(9)}</p>`),
  },
  "box or picture over text": {
    kinds: ["overlap"],
    make: (r) =>
      whole(
        `<p>${r.words(30)}</p>${r.pick([`<div style="background:${r.pick(["#fff", "#246"])};`, `<img src="${squareUrl("teal")}" style="`])}position:absolute;left:0;top:24px;width:90px;height:50px"></div>`,
      ),
  },
  "box hides lines": {
    kinds: ["clipped"],
    make: (r) =>
      whole(
        `<div style="height:${r.between(20, 50)}px;width:240px;overflow:${r.pick(["hidden", "auto", "clip"])}">${r.words(40)}</div>`,
      ),
  },
  "box hides the end of a line": {
    kinds: ["clipped"],
    make: (r) =>
      whole(
        `<div style="width:${r.between(60, 160)}px;white-space:nowrap;overflow:hidden;text-overflow:${r.pick(["clip", "ellipsis"])}">${r.words(8)}</div>`,
      ),
  },
  "one letter runs into the next cell": {
    kinds: ["overlap"],
    make: (r) =>
      whole(
        `<div style="display:flex;white-space:nowrap"><span style="margin-right:-${r.between(7, 9) / 10}em">${r.words(2)} XL</span><span>${r.pick(["1,200.00", "Qty 4"])}</span></div>`,
      ),
  },
  "cut at the start of a box": {
    kinds: ["clipped"],
    make: (r) =>
      whole(
        `<div style="display:flex;justify-content:flex-end;overflow:hidden;${r.pick(["width:60px;white-space:nowrap", "flex-direction:column;height:2lh;width:120px"])}"><span>${r.words(14)}</span></div>`,
      ),
  },
  "cut by other means than overflow": {
    kinds: ["clipped"],
    make: (r) =>
      whole(
        r.pick([
          `<div style="clip-path:inset(0 50% 0 0)">${r.words(40)}</div>`,
          `<div style="contain:paint;height:1lh">${r.words(60)}</div>`,
          `<input type=email style="width:60px" value="accounts.payable@example.com">`,
          `<div style="width:300px;overflow:hidden;white-space:nowrap;font-size:80px">Annual conference</div>`,
        ]),
      ),
  },
  "label outside its drawing": {
    kinds: ["clipped"],
    make: (r) =>
      whole(
        `<svg width=300 height=60><text x=${r.between(10, 50)} y=30 text-anchor=end>Professional services</text></svg>`,
      ),
  },
  "box overruns its page": {
    kinds: ["blank_page"],
    hasNoPage: true,
    make: (r) =>
      `<div style="break-before:page;break-after:page;height:calc(100vh + ${r.between(40, 150)}px);${r.pick(["background:#eef", "border:2px solid"])}">${r.words(9)}</div><p>${r.words(9)}</p>`,
  },
  "table head before a break": {
    kinds: ["stranded"],
    make: (r) =>
      `<p style="break-before:page">MARKER ${r.words(90)}</p><table><thead style="display:table-row-group"><tr><th>Item<th>Amount</thead><tbody><tr style="break-before:page"><td>${r.words(3)}<td>${r.amount()}</table>`,
  },
  "CSS row across pages": {
    kinds: ["split_row"],
    make: (r) => {
      const row = (text: string) =>
        `<div style="display:table-row"><div style="display:table-cell">${text}</div><div style="display:table-cell">${r.amount()}</div></div>`;
      return `<div style="break-before:page;height:calc(100vh - 90px)">${r.words(3)}</div><div style="display:table">${row(`MARKER${"<br>line".repeat(12)}`)}${row("a")}${row("b")}</div>`;
    },
  },
  "title on the wrong background": {
    kinds: ["unreadable"],
    make: (r) =>
      whole(
        `<div style="font-size:48px;${r.pick(["color:#fff;background:#f6f6f6", "color:#222;background:#111827", `color:#00f;background:url('${squareUrl("blue")}')`])}">Quarterly review</div>`,
      ),
  },
  "pushed off the left": {
    kinds: ["clipped"],
    make: (r) => whole(`<p style="margin-left:-${r.between(20, 90)}px">${r.words(5)}</p>`),
  },
  "too wide": {
    kinds: ["shrunk", "clipped"],
    make: (r) =>
      whole(
        r.pick([
          `<div style="width:${r.between(1150, 2000)}px;border:1px solid">${r.words(9)}</div>`,
          `<pre>${r.words(30)}</pre>`,
        ]),
      ),
  },
  "empty page": {
    kinds: ["blank_page"],
    hasNoPage: true,
    make: (r) =>
      `<div style="break-before:page;break-after:page">${r.pick(["&nbsp;", "<br>", '<div style="height:9px"></div>'])}</div><p>${r.words(9)}</p>`,
  },
  "heading before a break": {
    kinds: ["stranded"],
    make: (r) =>
      `<div style="break-inside:avoid"><p>${r.words(70)}</p><h2>MARKER ${r.words(1)}</h2></div><p style="break-before:page">${r.words(30)}</p>`,
  },
  "row across pages": {
    kinds: ["split_row"],
    make: (r) =>
      `<div style="break-before:page;height:calc(100vh - 90px)">${r.words(3)}</div><table><tr style="break-inside:auto;vertical-align:top"><td>MARKER${"<br>line".repeat(r.between(11, 15))}</td><td>${r.amount()}</td></tr></table>`,
  },
  "no contrast": {
    kinds: ["unreadable"],
    make: (r) =>
      whole(
        `<p style="${r.pick(["color:#fff", "color:#eee", "color:#ff0", "background:#123;color:#234", "background:linear-gradient(#000,#111)", "opacity:.06"])}">${r.words(6)}</p>`,
      ),
  },
  "tiny text": {
    kinds: ["unreadable"],
    make: (r) => whole(`<p style="font-size:${r.between(3, 6)}px">${r.words(20)}</p>`),
  },
  "no glyph": {
    kinds: ["missing_glyph"],
    make: (r) =>
      whole(
        r.pick([
          "<p>Call &#x10FFF0; now</p>",
          '<style>.icon::before{content:"\\10FF00"}</style><p><i class="icon"></i> Call now</p>',
          "<p>Gr\uFFFDße</p>",
          '<input value="A&#x10FFF0;B">',
          '<style>.ticks li::marker{content:"\\10FF00"}</style><ul class="ticks"><li>One</li></ul>',
        ]),
      ),
  },
  "no image": {
    kinds: ["missing_asset"],
    make: (r) =>
      whole(
        `<img width=80 height=40 src="${r.pick(["logo.png", "https://images.example/a.png", "data:image/png;base64,AAAA", "file:///logo.png", ""])}">`,
      ),
  },
  "value never filled": {
    kinds: ["placeholder"],
    make: (r) =>
      whole(
        `<p>${r.pick(["Dear {{ first_name }},", "Total: undefined", "NaN €", "Due Invalid Date", "To [object Object]", "Dear [Client Name]", "Ref: null", "Invoice for undefined", "Dear {customer_name},", "No. [Invoice number]", "Dear None,"])}</p>`,
      ),
  },
  "script fails": {
    kinds: ["script_error"],
    hasNoPage: true,
    make: (r) => `<script>${r.pick(["new Chart()", "null.x", "let = ;", "setTimeout(() => nothing(), 900)"])}</script>`,
  },
  "CSS of another engine": {
    kinds: ["unsupported_css"],
    hasNoPage: true,
    make: (r) =>
      `<style>${r.pick([".top{position:running(top)}", "@page{@top-left{content:string(title)}}", ".note{float:footnote}"])}</style>`,
  },
};
