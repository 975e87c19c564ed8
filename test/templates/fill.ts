import { fillTemplate } from "../../server/templates/fill.ts";

/** Half an hour into 2 January in Berlin, and still the 1st in UTC. */
export const CLOCK = { time: "2027-01-01T23:30:00Z", timeZone: "Europe/Berlin" };

export function fillAll(body: string, data = {}, rest = {}) {
  return fillTemplate({ body, bodyType: "html", components: {}, data, clock: CLOCK, ...rest });
}

/** The body, with the no-break spaces that locales use made plain. */
export async function fill(body: string, data = {}, rest = {}) {
  return (await fillAll(body, data, rest)).body.replace(/[\u00a0\u202f]/g, " ");
}

export function refusal(body: string, data = {}, rest = {}) {
  return fillAll(body, data, rest).then(
    (filled) => Promise.reject(new Error(`It was filled: ${filled.body.slice(0, 200)}`)),
    (error) => `${error.message} [${error.code}]`,
  );
}
