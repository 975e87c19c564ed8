// Seeded documents with no faults, full of things that can be mistaken for one.
import { squareUrl } from "../support/mock-web.ts";

export function randomFrom(seed: number) {
  let state = (seed * 2654435761) % 2147483647 || 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const between = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  const pick = <Item>(items: Item[]) => items[between(0, items.length - 1)];
  const WORDS =
    "supplier delivers goods order buyer pays within thirty days invoice quarterly storage freight agreed Zürich typography".split(
      " ",
    );
  const words = (count: number) => Array.from({ length: count }, () => pick(WORDS)).join(" ");
  return { between, pick, words, amount: () => (between(100, 999_999) / 100).toFixed(2) };
}

export type Random = ReturnType<typeof randomFrom>;

const dark = (random: Random) => random.pick(["#123", "#1b4332", "#5a189a", "#9d0208", "#333", "#0d47a1"]);

const BLOCKS: Record<string, (random: Random) => string> = {
  prose: (r) =>
    `<h2>${r.words(3)}</h2>${Array.from({ length: r.between(1, 6) }, () => `<p>${r.words(r.between(20, 90))}.</p>`).join("")}`,
  table: (r) =>
    `<table class="data"><thead><tr style="background:${dark(r)};color:#fff"><th>Item</th><th>Note</th><th>Amount</th></tr></thead>${Array.from(
      { length: r.between(2, 45) },
      () => `<tr><td>${r.words(2)}</td><td>${r.words(r.between(1, 18))}</td><td align=right>${r.amount()} €</td></tr>`,
    ).join("")}</table>`,
  gradientBand: (r) =>
    `<div style="background:linear-gradient(90deg,${dark(r)},${dark(r)});color:#fff;padding:20px;border-radius:8px">${r.words(6)}</div>`,
  textOnPicture: (r) =>
    `<div style="position:relative;break-inside:avoid"><img src="${squareUrl("navy")}" style="width:100%;height:110px;object-fit:cover;display:block"><b style="position:absolute;left:20px;top:30px;color:#fff">${r.words(3)}</b></div>`,
  tightHeading: (r) =>
    `<h2 style="font-size:${r.between(26, 44)}px;line-height:${r.pick([0.85, 0.9, 1])};letter-spacing:-1px;max-width:320px">${r.words(5)}</h2><p>${r.words(20)}</p>`,
  shadows: (r) =>
    `<div style="margin:12px;padding:12px;box-shadow:0 2px 12px #0005;break-inside:avoid"><b style="font-size:24px;text-shadow:${r.pick(["1px 1px 0 #999", "2px 2px 4px #666", "-1px 0 #bbb,1px 0 #bbb"])}">${r.words(3)}</b></div>`,
  pills: (r) =>
    `<p>${Array.from({ length: 6 }, () => `<span style="display:inline-block;padding:2px 10px;border-radius:99px;overflow:hidden;background:${dark(r)};color:#fff">${r.words(1)}</span>`).join(" ")}</p>`,
  decorations: (r) =>
    `<p><s>${r.amount()}</s> <u>${r.words(3)}</u> <mark>${r.words(2)}</mark> H<sub>2</sub>O m<sup>3</sup> <i>${r.words(4)}</i> ✓ → ½ “${r.words(1)}”</p>`,
  dropCap: (r) => `<p><span style="float:left;font-size:52px;line-height:.8">W</span>${r.words(60)}</p>`,
  columns: (r) =>
    `<div style="columns:2"><h3 style="margin-top:0">${r.words(2)}</h3><p>${r.words(80)}</p><h3>${r.words(2)}</h3><p>${r.words(60)}</p></div>`,
  smallPrint: (r) => `<p style="font-size:7pt;color:${r.pick(["#777", "#999", "#aaa"])}">${r.words(40)}</p>`,
  code: () =>
    "<p>Write <code>{{name}}</code> in the template. The result is undefined if the clause is null and void.</p><pre>total = NaN</pre>",
  leaders: (r) =>
    `<div style="display:flex;gap:4px"><span>${r.words(2)}</span><span style="flex:1;width:0;overflow:hidden;white-space:nowrap">${". ".repeat(200)}</span><span>${r.amount()}</span></div>`,
  forScreenReaders: (r) =>
    `<p>${r.words(8)}<span style="position:absolute;${r.pick(["left:-9999px", "width:1px;height:1px;overflow:hidden;white-space:nowrap;clip:rect(0,0,0,0)"])}">${r.words(4)}</span></p>`,
  numeral: (r) =>
    `<div style="position:relative;padding:24px 0;break-inside:avoid"><b style="position:absolute;top:0;font-size:64px;line-height:1;color:#eee">0${r.between(1, 9)}</b><b style="position:relative">${r.words(4)}</b></div>`,
  progress: (r) =>
    `<div style="position:relative;height:22px;background:#e3e3e3;border-radius:4px;overflow:hidden;break-inside:avoid"><div style="height:100%;width:${r.between(10, 90)}%;background:#8ecae6"></div><span style="position:absolute;inset:0;text-align:center;font:12px/22px sans-serif">${r.between(10, 90)}% done</span></div>`,
  chart: (r) =>
    `<svg width=300 height=120 style="display:block">${[0, 1, 2, 3].map((bar) => `<rect x=${40 + bar * 60} y=20 width=40 height=80 fill="${dark(r)}" /><text x=${45 + bar * 60} y=60 fill=#fff font-size=12>${r.between(10, 99)}</text><text x=${45 + bar * 60} y=115 font-size=11>Q${bar + 1}</text>`).join("")}<text transform="rotate(-90)" x=-90 y=15 font-size=11>Sales</text></svg>`,
  signature: (r) =>
    `<div style="display:flex;gap:40px;margin-top:50px">${["Supplier", "Buyer"].map((party) => `<div style="flex:1;border-top:1px solid">${party}, ${r.words(1)}</div>`).join("")}</div>`,
  gradientText: (r) =>
    `<p style="font-size:28px;font-weight:bold;background:linear-gradient(90deg,${dark(r)},#e63946);background-clip:text;color:transparent">${r.words(2)}</p>`,
};

export function cleanDocument(random: Random) {
  const { between, pick, words } = random;
  const blocks = Array.from({ length: between(3, 9) }, () =>
    BLOCKS[pick([...Object.keys(BLOCKS), "prose", "table", "prose"])](random),
  );
  const watermark = pick([
    "",
    "",
    "",
    "transform:rotate(-35deg);color:rgb(200 0 0/.12)",
    "color:#eee;z-index:-1",
    "opacity:.1",
  ]);
  const css = `body{font:${between(9, 12)}pt/${pick([1.1, 1.3, 1.5])} ${pick(["sans-serif", "serif", "Arial"])};background:${pick(["none", "none", "#fdf6e3"])}}
    .data{width:100%;border-collapse:collapse;margin:12px 0}.data :is(td,th){padding:4px 8px;border-bottom:1px solid #ccc}.data tbody tr:nth-child(even){background:#f4f4f4}`;
  const before = `<style>${css}</style>${watermark && `<div style="position:fixed;top:40%;left:15%;font-size:90px;${watermark}">DRAFT</div>`}<h1>${words(2)}</h1>`;
  const input = {
    format_preset: pick(["a4", "a4", "letter", "a5", "a4-landscape"]),
    ...(between(0, 3) === 0 && {
      header_html: `<b>${words(2)}</b>`,
      footer_html: 'Page <span class="pageNumber"></span>',
    }),
  };
  /** The call's arguments, with something put in between the blocks. */
  const build = (insert = "", at = 0) => ({
    ...input,
    html: `<!doctype html>${before}${blocks.toSpliced(at, 0, insert).join("")}`,
  });
  return { build, blockCount: blocks.length };
}
