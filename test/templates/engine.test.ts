import fc from "fast-check";
import { parseDocument } from "htmlparser2";
import { describe, expect, test } from "vitest";
import { fill, fillAll, refusal } from "./fill.ts";

describe("data stays text", () => {
  const pieces = [
    "<",
    ">",
    '"',
    "'",
    "`",
    " ",
    "\n",
    "&amp;",
    "=",
    "\\",
    "</script>",
    "</style>",
    "-->",
    "${",
    "{{x}}",
    "a",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));

  test("in elements and in attributes, quoted or not", async () => {
    const property = fc.asyncProperty(texts, async (x) => {
      const html = await fill(`<!-- {{x}} --><p a="{{x}}" b='{{x}}' c={{x}} d=1{{x}} e=2>[{{x}}]</p>`, { x });
      const [, paragraph, ...others] = parseDocument(html).children;
      expect(others).toEqual([]);
      expect(paragraph.attribs).toEqual({ a: x, b: x, c: x, d: `1${x}`, e: "2" });
      expect(paragraph.children.map(({ data }) => data)).toEqual([`[${x}]`]);
    });
    await fc.assert(property, { seed: 1 });
  });

  test("in scripts", async () => {
    const property = fc.asyncProperty(texts, async (x) => {
      const html = await fill("<script>return ['{{x}}', \"{{x}}\", `{{x}}`, {{json all}}, {{n}}]</script>", {
        x,
        all: { x },
        n: -1.5,
      });
      const [script] = parseDocument(html).children;
      expect(new Function(script.children[0].data)()).toEqual([x, x, x, { x }, -1.5]);
    });
    await fc.assert(property, { seed: 1 });
  });

  test("in CSS, where a colour or a font is still one", async () => {
    const data = { colour: "rgb(1, 2, 3)", font: '"Noto Sans", serif', odd: "red;}</style>" };
    expect(await fill("<style>p{font-family:{{font}};color:{{colour}}}</style>", data)).toBe(
      '<style>p{font-family:"Noto Sans", serif;color:rgb(1, 2, 3)}</style>',
    );
    const escaped = "red\\3b \\7d \\3c \\2f style\\3e ";
    expect(await fill('<style>a{b:{{odd}};c:{{cssString odd}};d:"{{odd}}"}</style><p style="b:{{odd}}">', data)).toBe(
      `<style>a{b:${escaped};c:"${escaped}";d:"${escaped}"}</style><p style="b:${escaped}">`,
    );
  });

  test.each([
    ['<a href="{{x}}">', " Java\tScript:go()", '<a href="about:invalid">'],
    ['<a href="java{{x}}">', "script:go()", '<a href="about:invalid">'],
    ['<iframe src="{{x}}">', "data:text/html,a", '<iframe src="about:invalid">'],
    ['<img src="{{x}}">', "data:image/png;base64,AA==", '<img src="data:image/png;base64,AA==">'],
    ['<a href="{{x}}">', "https://example.com/?a=1&b=2", '<a href="https://example.com/?a=1&amp;b=2">'],
    ['<a href="/find?q={{x}}">', "a&b #c", '<a href="/find?q=a%26b%20%23c">'],
    ["<p>{{lines x}}</p>", "a <b>\r\nc", "<p>a &lt;b&gt;<br>c</p>"],
    ["<h{{x}}>a</h{{x}}>", 2, "<h2>a</h2>"],
    ["{{{x}}}", "<b>{{y}}</b>", "<b>{{y}}</b>"],
  ])("%s with %j", async (template, x, expected) => {
    expect(await fill(template, { x })).toBe(expected);
  });

  test("beside an embedded font of several megabytes", async () => {
    const html = await fill(`<style>@font-face{src:url("${"A".repeat(8_000_000)}")}p{color:{{x}}}</style>`, {
      x: "red",
    });
    expect(html.slice(-20)).toBe("p{color:red}</style>");
  });

  test("never adds an attribute", async () => {
    expect(await refusal("<p {{x}}>", { x: 'title="a"' })).toContain("data would name a tag or an attribute");
  });

  test("in Markdown", async () => {
    const markdown = "| A | B |\n|--|--|\n{{#each rows}}\n| **{{this}}** | `{{this}}` |\n{{/each}}\n\n{{{own}}}";
    const html = await fill(markdown, { rows: ["a|*b*\n# [c](d) <i>"], own: "*e*" }, { bodyType: "markdown" });
    const text = "a|*b*\n# [c](d) &lt;i&gt;";
    expect(html).toContain(`<td><strong>${text}</strong></td>\n<td><code>${text}</code></td>`);
    expect(html).toContain("<em>e</em>");
  });

  test("in highlighted code", async () => {
    for (const language of ["json", "js", "css", "sql", "yaml", "html", "bash"]) {
      const markdown = `\`\`\`${language}\na {{x}} "{{x}}"\n\`\`\``;
      expect((await fill(markdown, { x: "1<2" }, { bodyType: "markdown" })).match(/1&lt;2/g)).toHaveLength(2);
    }
  });
});

test("every missing path is listed once, with its part and line", async () => {
  const body =
    "{{customer.name}}\n{{#each rows as |row|}}\n{{formatNumber (multiply row.price ../rate)}}{{/each}}\n{{> to who=buyer}}";
  const data = { customer: { name: null }, rows: [{ price: 1 }, {}, {}, {}, {}, {}], buyer: {} };
  const message = await refusal(body, data, { header: "\n{{title}}", components: { to: "{{who.city}}" } });
  expect(message.split("\n").slice(0, -1)).toEqual([
    "data: the template prints 9 values that are missing or null.",
    "- customer.name (body line 1)",
    "- rate (body line 3)",
    "- rows.1.price, rows.2.price, rows.3.price and 2 more (body line 3)",
    '- buyer.city (block "to" line 1)',
    "- title (header line 2)",
  ]);
});

test("testing for a value is fine, and zero, false and empty text are values", async () => {
  const template =
    "{{#if a.b}}{{a.b}}{{/if}}{{#unless a}}-{{/unless}}{{#each a}}{{b}}{{/each}}{{#with a}}{{b}}{{/with}}{{n}}{{f}}{{e}}";
  expect(await fill(template, { n: 0, f: false, e: "" })).toBe("-0false");
});

test("a field may have a helper's name", async () => {
  expect(await fill("{{sum}} {{percent}} {{#each lines}}{{this}}{{/each}}", { sum: 1, percent: 2, lines: [3] })).toBe(
    "1 2 3",
  );
});

test("blocks are included by either syntax, in every part, and may recurse over a tree", async () => {
  const components = {
    "Bank details": "[{{iban}}]",
    comp_1: '{{> "Bank details"}}',
    tree: "{{name}}({{#each kids}}{{> tree}}{{/each}})",
  };
  const data = { iban: "X", name: "a", kids: [{ name: "b", kids: [{ name: "c" }] }] };
  const footer = "<pdf4-block name='Bank details' />";
  const filled = await fillAll('<pdf4-block id="comp_1"></pdf4-block>{{> tree}}', data, { components, footer });
  expect(filled).toMatchObject({ body: "[X]a(b(c()))", footer: "[X]" });
});

test.each([
  ["a\n{{#if x}}\n{{/each}}", "body, line 2: syntax error"],
  ["a\n\n{{x y=}}", "body, line 3: syntax error"],
  ["{{#if x}}", "is still open"],
  ["\n{{#if no}}{{money x}}{{/if}}", 'line 2: there is no helper "money"'],
  ['<pdf4-block\nid="a"></pdf4-block>\n{{#if no}}{{> b}}{{/if}}', 'line 3: there is no block "b"'],
  ["{{> broken}}", 'block "broken", line 2'],
  ["{{x}}", "gives an object"],
  ["{{constructor}}{{x.__proto__}}{{lookup x 'toString'}}", "prints 3 values that are missing"],
  ["{{> constructor}}", "there is no block"],
  ["{{#each x}}{{@_parent}}{{/each}}", "is unknown"],
])("%j is refused", async (template, message) => {
  expect(await refusal(template, { x: {} }, { components: { a: "", broken: "\n{{/if}}" } })).toContain(message);
});

describe("expansion is bounded", () => {
  const list = Array.from({ length: 1000 }, (_, index) => index);
  const doubling = Object.fromEntries(
    list.slice(0, 29).map((n) => [`b${n}`, n < 28 ? `{{> b${n + 1}}}`.repeat(3) : ""]),
  );
  const inline = Object.entries(doubling).map(([name, html]) => `{{#*inline "${name}"}}${html}{{/inline}}`);

  test.each([
    ["nested loops", "{{#each list}}{{#each @root.list}}{{#each @root.list}}{{/each}}{{/each}}{{/each}}", "steps"],
    ["a long value", "{{#each list}}{{@root.long}}{{/each}}", "characters"],
    ["a long text", `{{#each list}}${"x".repeat(100_000)}{{/each}}`, "characters"],
    ["a block in itself", "{{> self}}", "nested more than 30 deep"],
    ["an inline block in itself", '{{#*inline "a"}}{{> a}}{{/inline}}{{> a}}', "without end"],
    ["blocks that multiply", "{{> b0}}", "steps"],
    ["inline blocks that multiply", `${inline.join("")}{{> b0}}`, "steps"],
  ])("%s", async (_name, template, message) => {
    const components = { ...doubling, self: "{{> self}}" };
    expect(await refusal(template, { list, long: "x".repeat(100_000) }, { components })).toContain(message);
  });

  test("but 20,000 rows with running sums are filled", async () => {
    const rows = Array.from({ length: 20_000 }, () => ({ amount: "0.01" }));
    const html = await fill('{{#each rows}}<p>{{formatNumber (runningSum ../rows "amount" @index) 2}}</p>{{/each}}', {
      rows,
    });
    expect(html.slice(-26)).toBe("<p>199.99</p><p>200.00</p>");
  });
});
