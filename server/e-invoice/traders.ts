import type { EInvoiceKind } from "../../shared/standards.ts";
import type { Party } from "../invoice/shared-fields.ts";
import { countryCode } from "./codes.ts";
import {
  BELGIAN_NUMBER,
  EMAIL_SCHEME,
  FRENCH_ADDRESS,
  isEmail,
  parseAddress,
  registrationOf,
  SIREN,
  SIRET,
} from "./identifiers.ts";
import type { Address, Identifier, Trader } from "./model.ts";

export function addressOf({ street, postal_code, city, region, country }: Party["address"] = {}): Address {
  const [first, second, ...rest] = street?.split(/\s*\n\s*/) ?? [];
  return {
    lines: [first, second, rest.join(", ")].flatMap((line) => line || []),
    postalCode: postal_code,
    city,
    region,
    country: country && countryCode(country),
  };
}

/** Belgium and France give every business an address under its number. Elsewhere only its owner knows it. */
function endpointOf(party: Party, registration: Identifier | undefined, kind: EInvoiceKind): Identifier | undefined {
  const { electronic_address: written, email } = party;
  if (written) return parseAddress(written);
  if (kind === "peppol" && registration?.scheme === BELGIAN_NUMBER) return registration;
  if (kind !== "xrechnung" && registration?.scheme === SIREN) return { scheme: FRENCH_ADDRESS, id: registration.id };
  return kind !== "peppol" && email && isEmail(email) ? { scheme: EMAIL_SCHEME, id: email } : undefined;
}

export function traderOf(party: Party, kind: EInvoiceKind): Trader {
  const address = addressOf(party.address);
  const vatId = party.vat_id?.replace(/[\s.-]/g, "").toUpperCase();
  const number = registrationOf(party.registration_number, address.country, vatId);
  const siret = number?.scheme === SIRET ? number : undefined;
  const registration = siret ? { scheme: SIREN, id: siret.id.slice(0, 9) } : number;
  return {
    name: party.name,
    address,
    contact: party.contact,
    phone: party.phone,
    email: party.email,
    vatId: vatId || undefined,
    taxNumber: party.tax_number,
    registration,
    identifier: siret,
    endpoint: endpointOf(party, registration, kind),
  };
}
