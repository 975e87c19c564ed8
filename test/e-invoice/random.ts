// Random invoices from several countries, of which some are broken.
import fc from "fast-check";
import { IBAN, KINDS } from "./support.ts";

const pick = fc.constantFrom;
const rarely = (value, odds = 6) => fc.oneof({ arbitrary: fc.constant(undefined), weight: odds }, value);
const usually = (value, odds = 40) => fc.oneof({ arbitrary: value, weight: odds }, fc.constant(undefined));
const mostly = (good, ...bad) => fc.oneof({ arbitrary: good, weight: 40 }, pick(...bad));
const decimal = (min: number, max: number, digits: number) =>
  fc.integer({ min, max }).map((units) => (units / 10 ** digits).toFixed(digits));
const text = pick(
  "Work",
  "A & B <c> \"d\" 'e'",
  "&nbsp; &amp; ]]>",
  "x\u0000y\u000bz\uffff",
  "#12 #13",
  "日本語 😀",
  "a\r\nb",
  "0",
  "$& $1",
);

/** A VAT ID, a company number and a Peppol ID. */
const FIRMS = {
  DE: ["DE123456789", "HRB 1234", "9930:DE123456789"],
  FR: ["FR32123456789", "123 456 789 00012", "0225:123456789_A"],
  BE: ["BE0123456749", "0123.456.749", "0208:0123456749"],
  NL: ["NL123456789B01", "12345678", "0106:12345678"],
  DK: ["DK12345678", "12345678", "0184:DK12345678"],
  SE: ["SE556677889901", "556677-8899", "0007:5566778899"],
  NO: ["NO123456785MVA", "123 456 785", "0192:123456785"],
  IT: ["IT12345678903", "MI-123", "0211:IT12345678903"],
  IS: ["IS123456", "123456-7890", "0196:1234567890"],
  GR: ["EL123456783", "123", "9933:123456783"],
  AU: ["AU51824753556", "51824753556", "0151:51824753556"],
  CH: ["CHE-123.456.789 MWST", "CH-1", "0088:4012345000009"],
};
const country = fc.oneof(pick("DE", "FR"), pick(...Object.keys(FIRMS)));

/** Now and then with one digit wrong, or from another country. */
function identifier(code: string, place: number) {
  const own = FIRMS[code][place];
  const others = Object.values(FIRMS).map((firm) => firm[place]);
  return fc.oneof(
    { arbitrary: fc.constant(own), weight: 14 },
    pick(...others, own.replace(/\d(\D*)$/, "7$1"), own.slice(2), `${own}1`),
  );
}

const address = (code: string) =>
  fc.record({
    street: usually(pick("Sample 1", "a\nb\nc\nd")),
    postal_code: usually(fc.constant("1000")),
    city: usually(text),
    region: rarely(text),
    country: mostly(fc.constant(code), "Atlantis", "uk", "Germany", "EU", undefined),
  });

const party = (code: string, more = {}) =>
  fc.record({
    name: mostly(text, "\u0001", undefined),
    address: address(code),
    vat_id: usually(identifier(code, 0), 5),
    registration_number: usually(identifier(code, 1), 2),
    electronic_address: usually(mostly(identifier(code, 2), "a@example.com", "9999:1", "EM:a@example.com", "x"), 12),
    tax_number: rarely(pick("12/345/67890", "ABCDEF12G34H567I", "Godkänd för F-skatt"), 3),
    contact: usually(text),
    phone: mostly(fc.constant("+49 30 123"), "n/a", undefined),
    email: mostly(fc.constant("a@example.com"), "a b", "ä@example.com", undefined),
    ...more,
  });

function sale(code: string) {
  const rates = { FR: [20, 5.5, 10], SE: [25, 12, 6] }[code] ?? [19, 7, 9.975];
  const taxed = fc.record({ tax_rate: mostly(pick(...rates), 0.19, 100) });
  const untaxed = fc.record({ tax_category: pick("zero", "exempt", "reverse_charge", "intra_community", "export") });
  const outside = fc.constant({ tax_category: "outside_scope" });
  const mixes = [
    taxed,
    taxed,
    taxed,
    taxed,
    fc.oneof(taxed, untaxed),
    untaxed,
    outside,
    fc.oneof(taxed, untaxed, outside),
  ];
  return fc
    .tuple(pick(...mixes), mostly(pick("EUR", "EUR", "EUR", "EUR", "SEK", "JPY"), "KWD", "DEM", "BGN"))
    .chain(([tax, currency]) => {
      const amount = decimal(0, 9000, currency === "JPY" ? 0 : 2);
      const withTax = (shape, rate) => fc.tuple(fc.record(shape), rate).map(([item, more]) => ({ ...item, ...more }));
      const line = {
        description: text,
        details: rarely(text),
        quantity: fc.oneof(decimal(-3, 40, 0), decimal(-500, 99999, 3), decimal(0, 3_000_000, 0), decimal(0, 9, 0)),
        unit: rarely(pick("h", "Stück", "m²", "DAY", "sessions"), 1),
        unit_price: fc.oneof(decimal(0, 99999, 2), decimal(0, 99999, 4), decimal(0, 500, 0)),
        discount_percent: rarely(pick(0, 3, 12.5, 33.333, 100), 3),
      };
      const adjustments = rarely(
        fc.array(withTax({ reason: rarely(text, 1), amount }, rarely(tax, 1)), { maxLength: 2 }),
        2,
      );
      return fc.record({
        currency: fc.constant(currency),
        lines: fc.array(withTax(line, tax), { minLength: 1, maxLength: 5 }),
        allowances: adjustments,
        charges: adjustments,
        discount_percent: rarely(pick(2, 10, 33.3, 100), 3),
        prices_include_tax: pick(false, false, true),
        cash_rounding: rarely(pick(1, currency === "JPY" ? 10 : 0.05)),
        second_tax: rarely(fc.constant({ name: "QST", rate: 5 }), 60),
      });
    });
}

const INVOICE_FIELDS = fc.record({
  due_in_days: usually(pick(0, 30), 6),
  prepaid: rarely(pick(10, 5000)),
  direct_debit: rarely(fc.constant({ mandate: "M-1", iban: IBAN }), 12),
  payment: usually(
    fc.record({
      iban: usually(fc.constant(IBAN), 5),
      bic: usually(fc.constant("BYLADEM1001"), 2),
      creditor_id: fc.constant("DE98ZZZ09999999999"),
      means: rarely(pick("card", "cash", "cheque")),
      url: rarely(fc.constant("https://pay.example/?a={amount}&b=1")),
      reference: rarely(text),
      terms: rarely(
        fc.oneof(text, pick("Net 30\n#SKONTO#TAGE=14#PROZENT=2.00#", "#SKONTO#TAGE=7#PROZENT=2.00#\nSee #a# b")),
        2,
      ),
      late_penalty: rarely(text),
    }),
    12,
  ),
});

const CREDIT_FIELDS = fc.record({
  original: usually(
    fc.record({ number: fc.constant("2027-000"), issue_date: usually(fc.constant("2027-01-05"), 6) }),
    6,
  ),
  reason: rarely(text, 1),
});

export const randomBill = fc
  .tuple(pick(...KINDS), pick("invoice", "invoice", "credit-note"), country, rarely(country, 2))
  .chain(([kind, template, from, to = from]) => {
    const rest = fc.record({
      number: mostly(fc.constant("2027-001"), "A 1 <&>"),
      issue_date: mostly(fc.constant("2027-03-01"), "0001-01-01", undefined),
      locale: pick("en", "de", "fr", "ar"),
      seller: party(from, { legal_note: rarely(text), vat_on_debits: rarely(fc.boolean()) }),
      buyer: party(to),
      ship_to: rarely(fc.record({ name: rarely(text, 1), address: usually(address(to), 6) }), 1),
      buyer_reference: usually(text, 12),
      order_number: rarely(text, 1),
      supply_type: usually(pick("goods", "services", "both"), 12),
      delivery_date: rarely(fc.constant("2027-02-01"), 1),
      period_start: rarely(fc.constant("2027-02-01"), 3),
      period_end: rarely(fc.constant("2027-02-28"), 3),
      exemption_reason: usually(text, 4),
      exemption_code: rarely(pick("VATEX-EU-132-1I", "VATEX-EU-G"), 30),
      notes: rarely(text, 1),
    });
    return fc
      .tuple(rest, sale(from), template === "invoice" ? INVOICE_FIELDS : CREDIT_FIELDS)
      .map((parts) => ({ kind, template, data: JSON.parse(JSON.stringify(Object.assign({}, ...parts))) }));
  });
