export function rows(count: number, label = "Item") {
  return Array.from(
    { length: count },
    (_, index) => `<tr><td>${label} ${index + 1}</td><td>${index + 1}.00</td></tr>`,
  ).join("");
}

export function table(count: number) {
  return `<table><thead><tr><th>Description</th><th>Amount</th></tr></thead><tbody>${rows(count)}</tbody></table>`;
}

export function page(body: string, css = "") {
  return `<!doctype html><html><style>body{margin:0;font:11pt/1.4 sans-serif}${css}</style><body>${body}</body></html>`;
}

export function paragraphs(count: number) {
  const sentence = "The supplier delivers the goods and the buyer pays within thirty days. ";
  return Array.from({ length: count }, (_, index) => `<p>Clause ${index + 1}. ${sentence.repeat(4)}</p>`).join("");
}

export function allMargins(length: string) {
  return { top: length, right: length, bottom: length, left: length };
}

export const MM = 72 / 25.4;

/** The findings that cost the agent a turn. */
export function alarms(summary) {
  return summary.findings.filter(({ severity }) => severity !== "info");
}
