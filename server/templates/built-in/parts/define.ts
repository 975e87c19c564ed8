import { z } from "zod";
import type { Data, DataSchema } from "../../../../shared/data.ts";
import { parseInput } from "../../../../shared/parse-input.ts";
import type { EInvoiceKind } from "../../../../shared/standards.ts";
import { withXmlText } from "../../../e-invoice/xml-text.ts";
import { dateIn } from "../../../invoice/dates.ts";
import { group, text } from "../../../invoice/fields.ts";
import {
  accentColorSchema,
  currencySchema,
  localeSchema,
  logoSchema,
  paymentSchema,
  sellerSchema,
} from "../../../invoice/shared-fields.ts";
import type { BuiltIn, PreparedData } from "../../template.ts";
import { ENGLISH } from "../labels/en.ts";
import { blocksUsedBy } from "./blocks.ts";
import { Locale } from "./locale.ts";
import { paletteOf } from "./palette.ts";
import { shownParty } from "./shown.ts";

const LABEL_NAMES = Object.keys(ENGLISH);

const labelsSchema = z
  .record(z.string(), text("Label", 300))
  .refine(
    (labels) => Object.keys(labels).every((name) => LABEL_NAMES.includes(name)),
    `Valid names: ${LABEL_NAMES.join(", ")}`,
  );

const commonFields = {
  seller: sellerSchema.optional(),
  logo: logoSchema.optional(),
  accent_color: accentColorSchema.optional(),
  locale: localeSchema.optional(),
};

/** Every template takes these, so that one firm's details suit all ten. A form shows only those that it prints. */
const unlistedFields = {
  currency: currencySchema.optional(),
  payment: paymentSchema.optional(),
  labels: labelsSchema.optional(),
};

type Parsed<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;
type Common = Parsed<typeof commonFields & typeof unlistedFields>;

/** A template's data, once it has been checked. */
export type Checked<Shape extends z.ZodRawShape> = Parsed<Shape> & Omit<Common, keyof Shape>;

interface Definition<Shape extends z.ZodRawShape>
  extends Pick<BuiltIn, "id" | "name" | "description" | "html" | "sampleData"> {
  fields: Shape;
  work(data: Checked<Shape>, locale: Locale, today: string, eInvoice: EInvoiceKind | undefined): PreparedData;
}

function toDataSchema(json: DataSchema): DataSchema {
  const { type, title, description, format, enum: choices, properties, required, items, writeOnly } = json;
  const fields = properties && Object.entries(properties).map(([name, field]) => [name, toDataSchema(field)]);
  return {
    type: format === "decimal" ? ["number", "string"] : (type ?? "string"),
    ...(writeOnly && { writeOnly }),
    ...(title && { title }),
    ...(description && { description }),
    ...(format && { format }),
    ...(choices && { enum: choices }),
    ...(fields && { properties: Object.fromEntries(fields) }),
    ...(required && { required }),
    ...(items && { items: toDataSchema(items) }),
  };
}

function pageContext({ seller, accent_color }: Common, locale: Locale): Data {
  const [dir, start, end] = locale.isRightToLeft ? ["rtl", "right", "left"] : ["ltr", "left", "right"];
  return {
    page: { lang: locale.tag, dir, start, end, ...paletteOf(accent_color) },
    labels: locale.labels,
    sender: shownParty(seller, locale),
  };
}

/** The schemas are put together on first use, to keep them off the start-up path. */
export function defineBuiltIn<Shape extends z.ZodRawShape>({ fields, work, ...template }: Definition<Shape>): BuiltIn {
  const listed = { ...fields, ...commonFields };
  let schema: DataSchema | undefined;
  let checker: z.ZodType<{ data: unknown }> | undefined;
  return {
    ...template,
    components: blocksUsedBy(template.html),
    get schema(): DataSchema {
      schema ??= toDataSchema(z.toJSONSchema(group(template.name, listed), { io: "input" }) as DataSchema);
      return schema;
    },
    prepare(input, { time, timeZone }, eInvoice) {
      checker ??= z.object({ data: group(template.name, { ...listed, ...unlistedFields, ...fields }) });
      const data = parseInput(checker, { data: eInvoice ? withXmlText(input) : input }).data as Checked<Shape> & Common;
      const locale = new Locale(data.locale, data.labels);
      const { context, ...rest } = work(data, locale, dateIn(timeZone, time), eInvoice);
      return { ...rest, context: { ...data, ...pageContext(data, locale), ...context } };
    },
  };
}
