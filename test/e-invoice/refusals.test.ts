import { expect, test } from "vitest";
import { mergeData } from "../../server/documents/data-paths.ts";
import { line } from "../invoice/support.ts";
import { BELGIAN, FRENCH, fill, GERMAN } from "./support.ts";

/** Each problem as its field and its rule. */
async function problems(kind: string, data, template?: string) {
  const message = await fill(kind, data, template).then(
    () => "",
    (error) => error.message || "failed",
  );
  return message.split("\n").flatMap((text, index) => {
    const [, field, rule] = /^data\.([\w.]+):.*\(([^()]+)\)\.$/.exec(text) ?? [];
    return field ? `${field} ${rule}` : index === 0 && /^(e_invoice|$)/.test(text) ? [] : text;
  });
}

const untaxed = (tax_category: string) => line(1, 10, undefined, { tax_category });
const from = (country: string, more = {}) => ({ seller: { address: { country }, ...more } });

test("all problems come in one message", async () => {
  expect(
    await problems("xrechnung", { currency: "EUR", lines: [line(1, 10, 19)], seller: { address: { city: "Ulm" } } }),
  ).toEqual([
    "seller.name BR-06",
    "seller.address.country BR-09",
    "buyer.name BR-07",
    "buyer.address.country BR-11",
    "seller.vat_id BR-S-02",
    "due_date BR-CO-25",
    "buyer_reference BR-DE-15",
    "seller.address.postal_code BR-DE-4",
    "seller.contact BR-DE-5",
    "seller.phone BR-DE-6",
    "seller.email BR-DE-7",
    "buyer.address.city BR-DE-8",
    "buyer.address.postal_code BR-DE-9",
    "payment.iban BR-DE-1",
    "buyer.electronic_address PEPPOL-EN16931-R010",
  ]);
});

test.each([
  ["factur-x", GERMAN, { seller: { name: "\u0001" } }, ["seller.name BR-06"]],
  ["factur-x", GERMAN, from("Atlantis"), ["seller.address.country BR-CL-14"]],
  ["factur-x", GERMAN, from("Österreich"), []],
  ["factur-x", GERMAN, { seller: { vat_id: "123456789" } }, ["seller.vat_id BR-CO-09"]],
  ["factur-x", GERMAN, { seller: { vat_id: null, tax_number: "12/345/67890" } }, []],
  ["factur-x", GERMAN, { currency: "DEM" }, ["currency BR-CL-04"]],
  ["factur-x", GERMAN, { currency: "KWD" }, ["currency BR-DEC-09 to BR-DEC-23"]],
  ["factur-x", GERMAN, { currency: "KWD", lines: [line(1, 10, 5)] }, []],
  ["factur-x", GERMAN, { second_tax: { name: "QST", rate: 5 } }, ["second_tax BR-CO-14"]],
  ["factur-x", GERMAN, { lines: [line(1, 10)] }, ["tax_rate BR-CO-04"]],
  ["factur-x", GERMAN, { lines: [line(1, 1000, 0.19)] }, ["tax_rate BR-CO-17"]],
  ["factur-x", GERMAN, { lines: [untaxed("exempt")] }, ["exemption_reason BR-E-10"]],
  ["factur-x", GERMAN, { lines: [untaxed("reverse_charge")] }, ["buyer.vat_id BR-AE-02"]],
  [
    "factur-x",
    GERMAN,
    { lines: [untaxed("K")] },
    ["buyer.vat_id BR-IC-02", "delivery_date BR-IC-11", "ship_to.address.country BR-IC-12"],
  ],
  ["factur-x", GERMAN, { lines: [untaxed("O"), line(1, 1, 19)] }, ["lines BR-O-11"]],
  ["factur-x", GERMAN, { lines: [untaxed("O")] }, ["seller.registration_number BR-CO-26"]],
  ["factur-x", FRENCH, { supply_type: null, number: "F 1" }, ["supply_type BR-FR-08", "number BR-FR-01, BR-FR-02"]],
  ["factur-x", FRENCH, { currency: "USD", lines: [line(1, 1, 19)] }, ["currency BR-FR-CO-12", "tax_rate BR-FR-16"]],
  ["factur-x", FRENCH, { supply_type: null, buyer: { registration_number: null } }, []],
  ["xrechnung", GERMAN, { payment: { terms: "#1 Pay soon" } }, ["payment.terms BR-DE-18"]],
  ["xrechnung", GERMAN, { payment: { terms: "#SKONTO#TAGE=14#PROZENT=2.00#" } }, []],
  ["peppol", GERMAN, { seller: { phone: null } }, ["seller.phone DE-R-006"]],
  ["peppol", BELGIAN, { order_number: null }, ["buyer_reference PEPPOL-EN16931-R003"]],
  ["peppol", BELGIAN, { buyer: { vat_id: "BE0987654395" } }, ["buyer.vat_id PEPPOL-COMMON-R043"]],
  [
    "peppol",
    BELGIAN,
    { buyer: { electronic_address: "0088:4012345000008" } },
    ["buyer.electronic_address PEPPOL-COMMON-R040"],
  ],
  [
    "peppol",
    BELGIAN,
    { buyer: { electronic_address: "a@example.com" } },
    ["buyer.electronic_address PEPPOL-EN16931-CL008"],
  ],
  ["peppol", BELGIAN, { buyer: { electronic_address: "9999:1" } }, ["buyer.electronic_address BR-CL-25"]],
  ["peppol", GERMAN, from("NL", { registration_number: "1" }), ["seller.registration_number NL-R-003"]],
  ["peppol", GERMAN, from("SE", { vat_id: "SE556677889901" }), ["tax_rate SE-R-006"]],
  ["peppol", GERMAN, from("NO", { vat_id: "NO123456785" }), ["seller.vat_id NO-R-001"]],
  ["peppol", GERMAN, from("DK"), ["seller.registration_number DK-R-002"]],
  ["peppol", GERMAN, from("GR", { vat_id: "EL123456783" }), ["seller.vat_id GR-R-004"]],
])("%s, case %#", async (kind, base, change, expected) => {
  expect(await problems(kind, mergeData(base, change))).toEqual(expected);
});

test("a French credit note cites its invoice", async () => {
  const { due_in_days: _days, ...data } = FRENCH;
  expect(await problems("factur-x", { ...data, original: { number: "1" } }, "credit-note")).toEqual([
    "original.issue_date BR-FR-CO-05",
  ]);
});
