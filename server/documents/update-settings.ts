import { z } from "zod";
import type { Data } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import { isRecord } from "../../shared/is-record.ts";
import { parseInput } from "../../shared/parse-input.ts";
import type { updateSettingsInput } from "../../shared/tools/settings.ts";
import { quote } from "../../shared/wording.ts";
import { addFile } from "../files/files.ts";
import { mergeData } from "./data-paths.ts";
import { assertDataWithinLimits } from "./data-revision.ts";
import { seriesOf } from "./numbering.ts";
import { withoutOtherAccount } from "./parties.ts";
import type { Caller, Services } from "./services.ts";
import { currentClock } from "./settings.ts";

type SettingsInput = z.infer<typeof updateSettingsInput>;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** What the built-in templates would refuse later is refused now. */
async function settingsSchema(): Promise<z.ZodType> {
  const fields = await import("../invoice/shared-fields.ts");
  return z
    .looseObject({
      seller: fields.sellerSchema,
      payment: fields.paymentSchema,
      accent_color: fields.accentColorSchema,
      locale: fields.localeSchema,
      currency: fields.currencySchema,
      time_zone: z.string().refine(isTimeZone, 'Give a zone\'s name, such as "Europe/Paris"'),
    })
    .partial();
}

/** Galley keeps the logo itself, so that a file that moves or a site that changes breaks no later document. */
async function storedLogo(services: Services, caller: Caller, reference: string): Promise<string> {
  const { id, kind, name } = await addFile(services, caller, reference);
  if (kind === "image") return id;
  throw new GalleyError("invalid_input", `logo: ${quote(name)} is not an image. Give a PNG, JPEG, WebP or SVG.`);
}

async function assertKnownKind(kind: string): Promise<void> {
  const { BUILT_INS } = await import("../templates/built-in/index.ts");
  const kinds = [...BUILT_INS.filter(({ schema }) => schema.properties?.number).map(({ id }) => id), "other"];
  if (!kinds.includes(kind)) throw new GalleyError("invalid_input", `numbering.kind: use one of ${kinds.join(", ")}.`);
}

export async function updateSettings(
  services: Services,
  caller: Caller,
  { numbering, ...input }: SettingsInput,
): Promise<{ settings: Data }> {
  const { settings: records, numbers } = services.store;
  assertDataWithinLimits(input);
  if (numbering) await assertKnownKind(numbering.kind);
  const change: Data = {
    ...input,
    ...(input.logo && { logo: await storedLogo(services, caller, input.logo) }),
    ...(numbering?.pattern && { number_patterns: { [numbering.kind]: numbering.pattern } }),
  };
  const schema = await settingsSchema();
  const settings = await records.update(caller.workspace, (saved) => {
    const payment = isRecord(saved.payment) ? withoutOtherAccount(saved.payment, change.payment) : undefined;
    const merged = mergeData({ ...saved, payment }, change);
    parseInput(schema, merged);
    return merged;
  });
  if (numbering?.next) {
    const series = await seriesOf(services, caller, numbering.kind, await currentClock(services, caller));
    await numbers.setNextCount(caller.workspace, series, numbering.next);
  }
  return { settings };
}
