// The codes that every set of rules accepts. The sets are released apart, so a code that is new in one waits.
import { foldName } from "../../shared/wording.ts";

export function codes(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** ISO 4217. */
export const CURRENCIES = codes(`
  AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BHD BIF BMD BND BOB BOV BRL BSD BTN BWP BYN BZD CAD CDF CHE CHF
  CHW CLF CLP CNY COP COU CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD
  HKD HNL HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD
  MAD MDL MGA MKD MMK MNT MOP MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN
  PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD
  TZS UAH UGX USD USN UYI UYU UZS VES VED VND VUV WST XAF XCD XOF XPF YER ZAR ZMW ZWG`);

/** ISO 3166-1, and XI for Northern Ireland. */
export const COUNTRIES = codes(`
  AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ
  CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO
  FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE
  JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO
  MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW
  PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN
  TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS XI YE YT ZA ZM ZW`);

/** The VATEX codes for the exempt category. The other categories have one code each. */
export const EXEMPTION_CODES: ReadonlySet<string> = new Set([
  ...[..."ABCDEFGHIJKLMNOPQ"].map((point) => `VATEX-EU-132-1${point}`),
  ...[...codes("79-C 132 143 148 151 309 D F I J")].map((article) => `VATEX-EU-${article}`),
  "VATEX-FR-FRANCHISE",
  "VATEX-FR-CNWVAT",
]);

const NAME_LANGUAGES = ["en", "de", "fr", "es", "nl", "it"];

let countriesByName: Map<string, string> | undefined;

/** Takes a code, or a name as people write it in an address. */
export function countryCode(written: string): string | undefined {
  if (COUNTRIES.has(written.toUpperCase())) return written.toUpperCase();
  countriesByName ??= new Map([
    ["uk", "GB"],
    ["usa", "US"],
    ...NAME_LANGUAGES.flatMap((language) => {
      const names = new Intl.DisplayNames(language, { type: "region" });
      return [...COUNTRIES].map((code): [string, string] => [foldName(names.of(code) ?? code), code]);
    }),
  ]);
  return countriesByName.get(foldName(written));
}
