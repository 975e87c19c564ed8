// Ordinary and odd HTML, each piece a document that needs nothing more from its author.
import sharp from "sharp";

const canvas = () => sharp({ create: { width: 40, height: 30, channels: 4, background: "#2060c080" } });
const uri = async (type: string, image) => `data:image/${type};base64,${(await image.toBuffer()).toString("base64")}`;
const img = (source: string) => `<img alt="A swatch" src="${source}">`;
const rows = (count: number) => Array.from({ length: count }, (_, n) => `<tr><td>Line ${n}<td><td>${n}.00`).join("");
const words = (count: number) => Array.from({ length: count }, (_, n) => `word${n}`).join(" ");

export const TRANSPARENT_PNG = await uri("png", canvas().png());

export const ODD_HTML: Record<string, string> = {
  empty: "<p></p>",
  "only a background": '<div style="height: 5cm; background: linear-gradient(red, transparent)"></div>',
  scripts: `<p>Τιμολόγιο Рахунок 发票 せいきゅう書 청구서 ใบแจ้งหนี้ चालान क्षत्रिय office ﬁ é̂ a\u200db\ufeffc so\u00adft
    <p dir="rtl" lang="ar">فاتورة لا الله <b>١٢٣</b><p dir="rtl">חֶשְׁבּוֹנִית <span lang="de">Rechnung</span><span lang="not a tag!">x</span>`,
  emoji: '<p>🧾 👨‍👩‍👧 🇩🇪 ✅ <span style="opacity: .5">🎉</span>',
  "drawn text": `<p style="-webkit-text-stroke: 1px red">Stroked<p style="text-shadow: 1px 1px 3px blue">Shadowed
    <p style="font: italic bold small-caps 20px monospace">Faked<p style="writing-mode: vertical-rl">縦書き upright
    <p style="background: linear-gradient(red, blue); background-clip: text; color: transparent">Clipped
    <div style="mask-image: linear-gradient(black, transparent)">Masked<p style="opacity: .5">And <b>faint</b></div>`,
  transparency: `<div style="opacity: .6">Faint <div style="opacity: .5; border: 1px solid"><h1>Fainter</h1><a href="https://example.com/">link</a></div></div>
    <div style="opacity: .9"><div style="opacity: .5"><p>a<p>b</div><div style="opacity: .4"><p>c<p>d</div></div>
    <p style="mix-blend-mode: multiply; box-shadow: 0 0 9px red; transform: rotate(5deg); background: conic-gradient(red, blue)">Blended`,
  images: [
    img(TRANSPARENT_PNG),
    img(await uri("jpeg", canvas().toColourspace("cmyk").jpeg())),
    img(await uri("jpeg", canvas().withIccProfile("cmyk").jpeg())),
    img(await uri("jpeg", canvas().toColourspace("b-w").jpeg())),
    img(await uri("jpeg", canvas().withIccProfile("p3").jpeg({ progressive: true }))),
    img(await uri("png", canvas().toColourspace("rgb16").withIccProfile("p3").png())),
    img(await uri("webp", canvas().webp())),
    img(await uri("gif", canvas().gif())),
    `<img alt="" src="${TRANSPARENT_PNG}"><p style="background: url(${TRANSPARENT_PNG})">Tiled`,
    `<figure>${img(TRANSPARENT_PNG)}<figcaption>Caption</figcaption></figure>`,
  ].join(""),
  forms: `<form><fieldset><legend>You</legend><label>Name <input value="Typed"></label><input type="checkbox" checked><input type="radio">
    <select><option>Chosen</select><select multiple><option>A<option>B</select><textarea>Long</textarea><button>Send</button><input type="range">
    <input type="date"><input type="file"><input type="color"><progress value=".5"></progress><meter value=".5"></meter></fieldset></form>
    <details open><summary>More</summary>Hidden</details><div role="switch">On</div>`,
  drawings: `<svg width="90" height="40"><title>A dot</title><pattern id="p" width="9" height="9" patternUnits="userSpaceOnUse"><text y="8">x</text></pattern>
    <circle r="30" fill="url(#p)"/><g opacity=".5"><text y="20">In</text><text y="30">side</text></g><a href="https://example.com/svg"><text x="40" y="20">go</text></a></svg>
    <svg aria-hidden="true" width="9" height="9"><circle r="9"/></svg><canvas aria-label="A square"></canvas>
    <div role="img" aria-label="A bar"><div style="height: 9px; background: red"></div>50%</div>
    <script>document.querySelector("canvas").getContext("2d").fillRect(0, 0, 50, 50)</script>`,
  formula: '<p>So <math alttext="a over b"><mfrac><mi>a</mi><mi>b</mi></mfrac></math> holds.',
  frame: `<p>Text</p><iframe aria-hidden="true" srcdoc="<a href='https://example.com/'>Inner</a>"></iframe>`,
  tables: `<table><caption>Spans</caption><thead><tr><th><th colspan="2">Both<tbody><tr><th rowspan="9">Side<td><td>1<tr><td>2<tbody><tr><td>Short
    <tr><tr><td rowspan="0">a<td hidden>b<td colspan="5"><table><tr><th>In<tr><td>ner</table><tr><td><span aria-hidden="true">x</span><td>y</table>
    <table style="display: block"><tr style="display: flex"><th>Flex<td>ible</table><table role="presentation"><tr><td>Lay<td>out</table>
    <div role="table">Stray<div><div role="row"><span role="columnheader">H</span>loose</div></div></div><div role="cell">Alone</div><div role="row">Row</div>`,
  "long table": `<table><thead><tr><th>Item<th>Note<th>Sum<tbody>${rows(120)}<tfoot><tr><td colspan="3">Foot</table>`,
  lists: `<ul>Stray<li>One<ol><li><p>Two<p>Three</ol><ul><li>Direct</ul><div><li>Wrapped</div><li></ul><li>Alone</li>
    <ul style="list-style: none; display: flex"><li>Bare<li><a href="#x">Link</a></ul><dl id="x"><dt>Term<dd>Meaning</dl><menu><li>Item</menu>`,
  phrases: `<p><ruby>漢<rp>(<rt>kan<rp>)</ruby> <abbr title="Long">L</abbr> <q>Said</q> <sub>1</sub><sup>2</sup> <del>a</del><ins>b</ins> <mark>c</mark>
    <time>d</time> <kbd>e</kbd> <strong>f</strong><em>g</em></p><pre>  code</pre><hr><blockquote>Quoted</blockquote><address>Here</address>
    <header>Top</header><nav>Nav</nav><main><article><section aria-label="S">In</section><aside>Beside</aside></article></main><footer>End</footer>`,
  "fixed and columns": `<div style="position: fixed; bottom: 0">Fixed <a href="https://example.com/">link</a></div>
    <div style="columns: 2"><p>${words(2500)}</div>`,
  footnotes: `<p>Text<a role="doc-noteref" href="#n">1</a><aside role="doc-footnote" id="n">Note</aside><div role="note">Other</div>
    <ol role="doc-endnotes"><li role="doc-endnote">End</ol><nav role="doc-toc"><a href="#n">Entry</a></nav><div role="doc-biblioentry">Book</div>`,
  "generated content": `<style>@page { @top-center { content: "Page " counter(page) } } h1::before { content: "§ 7 " }
    p::after { content: url(${TRANSPARENT_PNG}) } p::first-letter { float: left; font-size: 3em }</style><h1>Clause</h1><p>Text`,
  headings:
    '<h1>1</h1><h2></h2><h2>2</h2><h3>3</h3><h4>4</h4><h5>5</h5><h6>6</h6><p role="heading" aria-level="7">7<h1>Again</h1>',
  links: `<a href="#${"é".repeat(70)}">Far</a><h1 id="${"é".repeat(70)}">Target</h1><a href="https://example.com/${"a".repeat(40_000)}">Long</a>
    <a href="javascript:void 0">Script</a><a href="mailto:a@example.com" role="button">Mail</a><a href="https://example.com/" aria-hidden="true">Hidden</a>
    <a href="https://example.com/b"><h2>Block</h2>${img(TRANSPARENT_PNG)}</a>
    <img alt="Map" usemap="#m" src="${TRANSPARENT_PNG}"><map name="m"><area alt="Part" href="https://example.com/m" coords="0,0,9,9"></map>`,
  "tiny numbers": `<svg aria-label="A square"><linearGradient id="g" gradientTransform="scale(1e-39)"><stop/><stop offset="1" stop-color="red"/></linearGradient>
    <rect width="9" height="9" fill="url(#g)"/></svg><p style="background: linear-gradient(red 1e-30%, blue 1e-29%, green)">Text`,
  "far away": '<p>Near<p style="position: absolute; left: -99999999999px">Far<p style="transform: scale(1e-20)">Tiny',
};
