import { BUILT_INS } from "../../server/templates/built-in/index.ts";

export const CLOCK = { time: "2027-03-01T12:00:00Z", timeZone: "UTC" };

export function builtIn(id: string) {
  return BUILT_INS.find((template) => template.id === id);
}

export function prepare(id: string, data, clock = CLOCK) {
  return builtIn(id).prepare(data, clock);
}

export function line(quantity, unit_price, tax_rate?, more = {}) {
  return { description: "Item", quantity, unit_price, tax_rate, ...more };
}

export function invoice(lines, more = {}) {
  return prepare("invoice", { currency: "EUR", lines, ...more });
}
