// What a workspace says once, for all its new documents.
import type { Data, DataSchema } from "../../shared/data.ts";
import { isRecord } from "../../shared/is-record.ts";
import type { Clock } from "../templates/template.ts";
import { isSameValue, mergeData } from "./data-paths.ts";
import { isOther, withoutOtherAccount } from "./parties.ts";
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

/** The data over the saved settings that the template has fields for. They are then the document's own. */
export function withSettings(settings: Settings, schema: DataSchema, data: Data): Data {
  const { seller, payment, logo, accent_color, locale, currency } = settings;
  const named = isRecord(data.seller) ? data.seller.name : data.seller;
  // Another firm's invoice must not carry this one's tax number, bank account or logo.
  const isOtherSeller = isOther(named, seller?.name);
  const ownPayment = payment && withoutOtherAccount(payment, data.payment);
  const saved = { locale, currency, ...(!isOtherSeller && { seller, payment: ownPayment, logo, accent_color }) };
  return mergeData(pickDeclared(saved, { properties: schema.properties ?? {} }), data);
}

function withoutValues(data: Data, values: Data): Data {
  const entries = Object.entries(data).flatMap(([field, value]) => {
    const other = values[field];
    if (isSameValue(value, other)) return [];
    return [[field, isRecord(value) && isRecord(other) ? withoutValues(value, other) : value]];
  });
  return Object.fromEntries(entries);
}

/** The data without what it has from the saved seller, for a draft that now names another. */
export function withoutSavedSeller({ seller, payment, logo, accent_color }: Settings, data: Data): Data {
  return withoutValues(data, { seller, payment, logo, accent_color });
}
