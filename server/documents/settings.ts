// What a workspace says once, for all its new documents.
import type { Data, DataSchema } from "../../shared/data.ts";
import type { Clock } from "../templates/template.ts";
import { isRecord, mergeData } from "./data-paths.ts";
import type { Caller, Services } from "./services.ts";

const MACHINE_TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export interface Settings {
  seller?: Data;
  payment?: Data;
  logo?: string;
  accent_color?: string;
  locale?: string;
  currency?: string;
  time_zone?: string;
  /** Patterns by the kind of document. */
  number_patterns?: Record<string, string>;
}

export async function readSettings({ store }: Services, caller: Caller): Promise<Settings> {
  return store.settings.read(caller.workspace);
}

export async function currentClock(services: Services, caller: Caller): Promise<Clock> {
  return {
    time: new Date().toISOString(),
    timeZone: (await readSettings(services, caller)).time_zone ?? MACHINE_TIME_ZONE,
  };
}

function pickDeclared(values: Data, { properties }: DataSchema): Data {
  if (!properties) return values;
  const entries = Object.entries(values).flatMap(([field, value]) => {
    const declared = Object.hasOwn(properties, field) ? properties[field] : undefined;
    return declared && value !== undefined ? [[field, isRecord(value) ? pickDeclared(value, declared) : value]] : [];
  });
  return Object.fromEntries(entries);
}

/** One account's BIC and holder must not go with another's number. */
export function withoutOtherAccount(saved: Data, given: unknown): Data {
  const isOther = isRecord(given) && given.iban !== undefined && saved.iban !== undefined && given.iban !== saved.iban;
  return isOther ? { ...saved, bic: undefined, account_name: undefined } : saved;
}

/** The data over the saved settings that the template has fields for. They are then the document's own. */
export function withSettings(settings: Settings, schema: DataSchema, data: Data): Data {
  const { seller, payment, logo, accent_color, locale, currency } = settings;
  const named = isRecord(data.seller) ? data.seller.name : data.seller;
  // Another firm's invoice must not carry this one's tax number, bank account or logo.
  const isOtherSeller = named !== undefined && seller?.name !== undefined && named !== seller.name;
  const ownPayment = payment && withoutOtherAccount(payment, data.payment);
  const saved = { locale, currency, ...(!isOtherSeller && { seller, payment: ownPayment, logo, accent_color }) };
  return mergeData(pickDeclared(saved, { properties: schema.properties ?? {} }), data);
}
