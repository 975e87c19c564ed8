// Company numbers and electronic addresses: their schemes (ISO 6523, EAS) and their check digits.
import { codes } from "./codes.ts";
import type { Identifier } from "./model.ts";

export const EMAIL_SCHEME = "EM";
export const SIREN = "0002";
export const SIRET = "0009";
export const FRENCH_ADDRESS = "0225";
export const BELGIAN_NUMBER = "0208";

export const ADDRESS_SCHEMES = codes(`
  0002 0007 0009 0037 0060 0088 0096 0097 0106 0130 0135 0142 0147 0151 0154 0158 0170 0177 0183 0184 0188 0190
  0191 0192 0193 0194 0195 0196 0198 0199 0200 0201 0202 0203 0204 0205 0208 0209 0210 0211 0212 0213 0215 0216
  0217 0218 0221 0225 0230 0235 0240 9910 9913 9914 9915 9918 9919 9920 9922 9923 9924 9925 9926 9927 9928 9929
  9930 9931 9932 9933 9934 9935 9936 9937 9938 9939 9940 9941 9942 9943 9944 9945 9946 9947 9948 9949 9950 9951
  9952 9953 9957 9959`);

/** Each country's company registers, by the number of digits. */
const REGISTERS: Readonly<Record<string, Record<number, string>>> = {
  BE: { 10: BELGIAN_NUMBER },
  DK: { 8: "0184" },
  FR: { 9: SIREN, 14: SIRET },
  IS: { 10: "0196" },
  NL: { 8: "0106", 20: "0190" },
  NO: { 9: "0192" },
  SE: { 10: "0007" },
};

/** These countries' VAT IDs hold the company's number. */
const NUMBER_IN_VAT_ID = /^(?:BE(\d{10})|DK(\d{8})|FR\w\w(\d{9})|NO(\d{9})MVA)$/;

export function registrationOf(written: string | undefined, country = "", vatId = ""): Identifier | undefined {
  const implied = vatId.startsWith(country) ? NUMBER_IN_VAT_ID.exec(vatId)?.slice(1).join("") : undefined;
  const id = written ?? implied;
  if (!id) return undefined;
  const digits = id.replace(/\D/g, "");
  const scheme = REGISTERS[country]?.[digits.length];
  return scheme ? { scheme, id: digits } : { id };
}

/** The digits, each times its weight. The weights count from the last digit. */
function weighted(id: string, weigh: (digit: number, place: number) => number): number {
  return [...id].reverse().reduce((total, digit, place) => total + weigh(Number(digit), place), 0);
}

function passesLuhn(id: string): boolean {
  return weighted(id, (digit, place) => (place % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit)) % 10 === 0;
}

export function isNorwegianNumber(id: string): boolean {
  const total = weighted(id, (digit, place) => digit * (place ? ((place - 1) % 6) + 2 : 1));
  return /^\d{9}$/.test(id) && total > 0 && total % 11 === 0;
}

function isAustralianNumber(id: string): boolean {
  return (
    /^\d{11}$/.test(id) && (weighted(id, (digit, place) => digit * (place < 10 ? 19 - 2 * place : 10)) - 10) % 89 === 0
  );
}

interface Form {
  name: string;
  rule: string;
  test(id: string): boolean;
}

function form(name: string, rule: number, test: Form["test"]): Form {
  return { name, rule: `PEPPOL-COMMON-R0${rule}`, test };
}

/** The schemes whose identifiers Peppol checks. */
export const FORMS: Readonly<Record<string, Form>> = {
  "0007": form("Swedish organisation number", 49, (id) => /^\d{10}$/.test(id) && passesLuhn(id)),
  "0088": form(
    "GLN",
    40,
    (id) => /^\d{13}$/.test(id) && weighted(id, (digit, place) => digit * (place % 2 ? 3 : 1)) % 10 === 0,
  ),
  "0151": form("Australian Business Number", 50, isAustralianNumber),
  "0184": form("Danish CVR number", 42, (id) => /^(DK)?\d{8}$/.test(id)),
  "0192": form("Norwegian organisation number", 41, isNorwegianNumber),
  "0201": form("Italian IPA code", 44, (id) => /^[A-Z\d]{6}$/i.test(id)),
  [BELGIAN_NUMBER]: form(
    "Belgian enterprise number",
    43,
    (id) => /^\d{10}$/.test(id) && 97 - (Number(id.slice(0, 8)) % 97) === Number(id.slice(8)),
  ),
  "0210": form("Italian tax code", 45, (id) => /^(\d{11}|[A-Z]{6}\d\d[A-Z]\d\d\w{3}\d[A-Z])$/i.test(id)),
  "0211": form("Italian VAT number", 47, (id) => /^IT\d{11}$/.test(id) && passesLuhn(id.slice(2))),
};

export function isEmail(text: string): boolean {
  return /^[^@\s]+@([^@.\s]+\.)+[^@.\s]+$/.test(text);
}

/** Takes an email address, or a participant ID as directories show it. */
export function parseAddress(written: string): Identifier | undefined {
  const [, scheme, id] = /^(?:iso6523-actorid-upis::)?(\d{4}|EM) ?: ?(\S.*)$/i.exec(written) ?? [];
  if (!scheme || !id) return isEmail(written) ? { scheme: EMAIL_SCHEME, id: written } : undefined;
  return { scheme: scheme.toUpperCase(), id: id.replace(scheme in FORMS ? /[\s.-]/g : /\s/g, "") };
}
