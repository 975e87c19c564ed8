// Peppol BIS Billing 3.0, with the national rules that follow the seller's country.
import { EMAIL_SCHEME, FORMS, isNorwegianNumber } from "../identifiers.ts";
import type { Invoice } from "../model.ts";
import type { Problems } from "../problems.ts";
import { ROLES } from "./core.ts";

type Role = (typeof ROLES)[number];
type Check = (invoice: Invoice, problems: Problems) => void;

export function isWithin(country: string, traders: Pick<Invoice, Role>): boolean {
  return ROLES.every((role) => traders[role].address.country === country);
}

function needAddress(invoice: Invoice, role: Role, rule: string, problems: Problems): void {
  const { lines, city, postalCode } = invoice[role].address;
  problems.need(lines[0], `${role}.address.street`, rule);
  problems.need(city, `${role}.address.city`, rule);
  problems.need(postalCode, `${role}.address.postal_code`, rule);
}

/** A number has a scheme only if it has the digits of its country's register. */
function needRegistration(invoice: Invoice, role: Role, rule: string, what: string, problems: Problems): void {
  problems.check(invoice[role].registration?.scheme, `${role}.registration_number`, rule, `Give ${what}`);
}

function checkMeans({ means }: Invoice, allowed: string[], rule: string, problems: Problems): void {
  const wayOut = "This way of paying is not accepted within the country. Give payment.iban";
  problems.check(!means || allowed.includes(means.code), "payment", rule, wayOut);
}

const denmark: Check = (invoice, problems) => {
  const { isCredit, calculation, means, settlement } = invoice;
  needRegistration(invoice, "seller", "DK-R-002", "the CVR number, of 8 digits", problems);
  if (!isWithin("DK", invoice)) return;
  problems.check(!isCredit || calculation.due.gte(0), "lines", "DK-R-016", "A credit note's total cannot be negative");
  checkMeans(invoice, ["10", "31", "48", "58", "59"], "DK-R-005", problems);
  problems.need(means?.code !== "31" || settlement?.bic, "payment.bic", "DK-R-006");
};

const iceland: Check = (invoice, problems) => {
  for (const role of isWithin("IS", invoice) ? ROLES : (["seller"] as const)) {
    const [numberRule, addressRule] = role === "seller" ? ["IS-R-002", "IS-R-003"] : ["IS-R-004", "IS-R-005"];
    needRegistration(invoice, role, numberRule, "the kennitala, of 10 digits", problems);
    needAddress(invoice, role, addressRule, problems);
  }
};

const netherlands: Check = (invoice, problems) => {
  const { isCredit, data, calculation, means } = invoice;
  const isDomestic = isWithin("NL", invoice);
  for (const role of isDomestic ? ROLES : (["seller"] as const)) {
    const [addressRule, numberRule] = role === "seller" ? ["NL-R-002", "NL-R-003"] : ["NL-R-004", "NL-R-005"];
    needAddress(invoice, role, addressRule, problems);
    if (invoice[role].registration) needRegistration(invoice, role, numberRule, "a KvK number or an OIN", problems);
  }
  if (isCredit) {
    problems.need(data.original, "original.number", "NL-R-001");
    problems.check(calculation.due.gte(0), "lines", "NL-R-007", "A credit note's total cannot be negative");
  } else problems.need(calculation.due.lte(0) || means, "payment.iban", "NL-R-007");
  if (isDomestic) checkMeans(invoice, ["30", "48", "58", "59"], "NL-R-008", problems);
};

const sweden: Check = (invoice, problems) => {
  const { vatId, registration, taxNumber } = invoice.seller;
  if (registration) {
    needRegistration(invoice, "seller", "SE-R-004", "the organisation number, of 10 digits", problems);
    const isApproval = !taxNumber || taxNumber.toLowerCase() === "godkänd för f-skatt";
    problems.check(isApproval, "seller.tax_number", "SE-R-005", 'Give "Godkänd för F-skatt", or leave it out');
  }
  if (!vatId?.startsWith("SE")) return;
  problems.check(/^SE\d{12}$/.test(vatId), "seller.vat_id", "SE-R-001", "Give SE and 12 digits");
  const areSwedish = invoice.taxes.every(({ rate }) => ["0", "6", "12", "25"].includes(rate.toFixed()));
  problems.check(areSwedish, "tax_rate", "SE-R-006", "A Swedish seller's rates are 6, 12 and 25");
};

const greece: Check = (_, problems) => {
  const wayOut = "A Greek seller's invoice needs a MARK number from myDATA, which Galley cannot give. Use factur-x";
  problems.check(false, "seller.vat_id", "GR-R-004", wayOut);
};

const italy: Check = (invoice, problems) => {
  const { taxNumber } = invoice.seller;
  needAddress(invoice, "seller", "IT-R-002 to IT-R-004", problems);
  const isCode = !taxNumber || /^[A-Z\d]{11,16}$/.test(taxNumber);
  problems.check(isCode, "seller.tax_number", "IT-R-001", "Give 11 to 16 capitals and digits");
};

const norway: Check = ({ seller: { vatId } }, problems) => {
  const isValid = !vatId || (vatId.endsWith("MVA") && isNorwegianNumber(vatId.slice(2, -3)));
  problems.check(isValid, "seller.vat_id", "NO-R-001", "Give NO, a valid organisation number and MVA");
};

const BY_ADDRESS: Readonly<Record<string, Check>> = { DK: denmark, IS: iceland, NL: netherlands, SE: sweden };
const BY_VAT_ID: Readonly<Record<string, Check>> = { EL: greece, GR: greece, IT: italy, NO: norway };

function checkIdentifiers(invoice: Invoice, role: Role, problems: Problems): void {
  const { endpoint, registration } = invoice[role];
  const { electronic_address: written, registration_number: number } = invoice.data[role] ?? {};
  const field = `${role}.electronic_address`;
  const hint = 'Give the Peppol ID with its scheme, as in "9930:DE123456789"';
  problems.need(endpoint, field, role === "seller" ? "PEPPOL-EN16931-R020" : "PEPPOL-EN16931-R010", hint);
  problems.check(endpoint?.scheme !== EMAIL_SCHEME, field, "PEPPOL-EN16931-CL008", `Peppol takes no email. ${hint}`);
  const sources = {
    [number ? "registration_number" : "vat_id"]: registration,
    ...(written && { electronic_address: endpoint }),
  };
  for (const [source, identifier] of Object.entries(sources)) {
    const form = FORMS[identifier?.scheme ?? ""];
    if (!form || !identifier) continue;
    problems.check(
      form.test(identifier.id),
      `${role}.${source}`,
      form.rule,
      `Not a valid ${form.name}. Look for a typo`,
    );
  }
}

export function checkPeppol(invoice: Invoice, problems: Problems): void {
  const { data, seller } = invoice;
  problems.need(
    data.buyer_reference ?? data.order_number,
    "buyer_reference",
    "PEPPOL-EN16931-R003",
    "Give it, or order_number",
  );
  for (const role of ROLES) checkIdentifiers(invoice, role, problems);
  if (invoice.isGerman) {
    const isPlain = /^[\w+-]+(\.[\w+-]+)*@([a-z\d]+(-+[a-z\d]+)*\.)+[a-z\d]+$/i.test(seller.email ?? "");
    problems.check(isPlain, "seller.email", "DE-R-028", "Give an address in plain Latin letters");
  }
  const { country = "" } = seller.address;
  BY_ADDRESS[country]?.(invoice, problems);
  BY_VAT_ID[seller.vatId?.slice(0, 2) ?? country]?.(invoice, problems);
}
