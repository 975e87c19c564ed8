// Awkward data for each built-in template.
import { builtIn } from "../invoice/support.ts";

const WORDS =
  "Internationale Gesellschaft für Beratung, Planung und Ausführung technischer Anlagen mbH & Co. Kommanditgesellschaft";
const UNBROKEN = "Wolkenkratzerfensterreinigungsmaschinenwartungsvertragsverlaengerung".repeat(2);

export function logo(width: number, height: number) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="#e8590c"/></svg>`;
  return `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
}

export function stressData(id: string, count: number, more = {}) {
  const many = (make, length = count) =>
    Array.from({ length }, (_, index) => make(`${[WORDS, "Item", UNBROKEN][index % 3]} ${index + 1}`, index));
  const address = { street: UNBROKEN, postal_code: "10115", city: WORDS, country: "DE" };
  const party = { name: WORDS, address, email: `${UNBROKEN}@example.com`, vat_id: "DE123456789" };
  const signatory = { name: UNBROKEN, role: WORDS };
  const sale = {
    buyer: party,
    number: UNBROKEN.slice(0, 60),
    discount_percent: 3,
    charges: [{ reason: UNBROKEN, amount: 10 }],
    notes: UNBROKEN,
    lines: many((description, index) => ({
      description,
      quantity: 1234.5,
      unit: index % 2 ? "h" : "Quadratmeter je Monat",
      unit_price: "98765.4321",
      discount_percent: 12.5,
      ...(index % 4 === 1 ? { tax_rate: 0, tax_category: "intra_community" } : { tax_rate: 19 }),
    })),
  };
  const points = many((label, index) => ({ label, value: 1000 * (index % 7) - 900 }));
  const particular = {
    statement: {
      buyer: party,
      lines: many((description, index) => ({
        date: "2027-09-30",
        description,
        reference: UNBROKEN.slice(0, 40),
        amount: index % 2 ? -1234567 : 98765432.1,
      })),
    },
    payslip: {
      employee: { name: UNBROKEN, address, role: WORDS },
      earnings: many((description) => ({ description, quantity: 160.5, rate: 12345.67, year_to_date: 98765432 })),
    },
    letter: { recipient: party, subject: UNBROKEN, signatory, body: many((text) => text).join("\n\n") },
    report: {
      title: `${WORDS} ${UNBROKEN}`,
      metrics: [
        { label: UNBROKEN, value: "€1,234,567,890.00" },
        { label: WORDS, value: 1 },
      ],
      sections: [
        {
          heading: UNBROKEN,
          chart: { type: "line", points },
          table: { columns: [WORDS, UNBROKEN, "Sum"], rows: many((text) => [text, null, "1,234,567.89"]) },
        },
        { heading: WORDS, chart: { title: UNBROKEN, points } },
      ],
    },
    contract: {
      title: `${WORDS} ${UNBROKEN}`,
      parties: [party, party, { name: UNBROKEN }].map((each) => ({ ...each, signatory })),
      clauses: many((heading) => ({ heading, subclauses: many((body) => ({ body }), 2) })),
    },
    certificate: {
      recipient: { name: UNBROKEN },
      achievement: WORDS,
      signatories: many((name) => ({ name, role: WORDS }), Math.min(count, 4)),
    },
  };
  return {
    ...builtIn(id).sampleData,
    seller: { ...party, phone: "+49 30 1234567" },
    ...(particular[id] ?? sale),
    ...more,
  };
}
