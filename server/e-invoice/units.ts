// From the units that people write to the codes of UN/ECE Recommendations 20 and 21.

/** "One": what a quantity counts if it has no unit. */
export const ONE = "C62";

const WORDS: Readonly<Record<string, string>> = {
  [ONE]: "x, unit, unité, einheit, einheiten, unidad, unidades, ud, uds, eenheid",
  H87: "pc, piece, item, st, stk, stck, stück, pce, pièce, pieza, stuk",
  EA: "each",
  SEC: "s, second, sekunde, sekunden, seconde, segundo",
  MIN: "minute, minuten, minuto, minuut",
  HUR: "h, hr, hour, std, stunde, stunden, heure, hora, uur, uren",
  DAY: "d, tag, tage, personentag, personentage, j, jour, día, dag, dagen",
  WEE: "wk, week, woche, wochen, semaine, semana, weken",
  MON: "month, monat, monate, mois, mes, meses, maand, maanden",
  QAN: "quarter, quartal, quartale, trimestre, kwartaal",
  ANN: "yr, year, jahr, jahre, an, année, año, jaar",
  GRM: "g, gram, gramm, gramme, gramo",
  KGM: "kg, kilo, kilogram, kilogramm, kilogramme",
  TNE: "t, tonne, tonnen, tonelada",
  LBR: "lb",
  MMT: "mm",
  CMT: "cm",
  MTR: "m, lfm, metre, meter, mètre, metro",
  KMT: "km, kilometre, kilometer, kilomètre, kilómetro",
  SMI: "mi, mile",
  MTK: "m2, qm, sqm",
  H18: "ha",
  MTQ: "m3, cbm",
  MLT: "ml",
  LTR: "l, litre, liter, litro",
  KWH: "kilowatt hour",
  MWH: "megawatt hour",
  KWT: "kw",
  E34: "gb",
  E35: "tb",
  P1: "%, percent, prozent",
  LS: "lump sum, flat, flat rate, pauschal, pauschale, psch, forfait",
  SET: "satz, sätze, jeu",
  PR: "pair, paar, paire, par",
  DZN: "dozen, dutzend, douzaine",
  IE: "person, people, personen, personne, persona",
  ZP: "page, seite, seiten, página",
  D68: "word, wort, wörter, mot, palabra",
  E48: "service",
  XBX: "box, boxes, boîte, caja, doos",
  XCT: "carton, karton",
  XPK: "pack, package, paket, packung, paquet, paquete",
  XPX: "pallet, palette, paletten",
  XBO: "bottle, flasche, flaschen, bouteille, botella",
  XRO: "roll, rolle, rollen, rouleau",
};

const CODES = new Map(
  Object.entries(WORDS).flatMap(([code, words]) =>
    [code.toLowerCase(), ...words.split(", ")].map((word) => [word, code]),
  ),
);

export function unitCode(unit: string): string | undefined {
  const word = unit
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\.$|\(\w+\)$/, "");
  // "ms" is no plural of "m".
  return CODES.get(word) ?? CODES.get(word.replace(/(?<=..)s$/, ""));
}
