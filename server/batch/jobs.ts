// Checking and printing one document of a batch.
import { availableParallelism } from "node:os";
import type { Data, Totals } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import type { Failure } from "../../shared/tools/batch.ts";
import { mergeData } from "../documents/data-paths.ts";
import { checkData, createFromTemplate } from "../documents/from-template.ts";
import type { Caller, Services } from "../documents/services.ts";
import type { BatchBody, Job } from "./batch.ts";

/** One less than the printer takes at once, so that a single call never waits behind a batch. */
export const AT_ONCE = Math.min(7, availableParallelism() + 1);

const MESSAGE_CHARACTERS = 800;

type Recipe = Pick<BatchBody, "template" | "options">;

/** A fault that knows its line. */
class RowError extends GalleyError {
  readonly line: number;

  constructor({ line, message }: Failure) {
    super("invalid_input", message);
    this.line = line;
  }
}

function dataOf({ options }: Recipe, job: Job): Data {
  return mergeData(options.data ?? {}, job.data);
}

function isSignOf(currency: string, sign: string): boolean {
  if (/^[A-Z]{3}$/.test(sign)) return sign === currency;
  const parts = new Intl.NumberFormat("en", {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
  }).formatToParts(1);
  const own = parts.find(({ type }) => type === "currency")?.value ?? "";
  const core = (text: string): string => (/\p{Sc}/u.exec(text.normalize("NFKC"))?.[0] ?? text).replace(".", "");
  return core(sign) === core(own) || (sign === "Fr." && currency.endsWith("F")) || (sign === "$" && own === currency);
}

export async function checkJob(
  services: Services,
  caller: Caller,
  recipe: Recipe,
  job: Job,
): Promise<Totals | undefined> {
  const { totals } = await checkData(services, caller, recipe.template, dataOf(recipe, job), recipe.options.e_invoice);
  for (const [sign, { line, message }] of Object.entries(job.currencySigns)) {
    if (!totals || isSignOf(totals.currency, sign)) continue;
    throw new RowError({ line, message: `${message} is not in the document's currency, ${totals.currency}.` });
  }
  return totals;
}

export async function printJob(
  services: Services,
  caller: Caller,
  recipe: Recipe,
  id: string,
  job: Job,
): Promise<void> {
  if (Object.keys(job.currencySigns).length > 0) await checkJob(services, caller, recipe, job);
  const {
    template,
    options: { format, finalize, e_invoice, pdfa, accessible },
  } = recipe;
  const data = dataOf(recipe, job);
  await createFromTemplate(services, caller, {
    id,
    template,
    data,
    filename: job.filename,
    format,
    finalize,
    standards: { e_invoice, pdfa, accessible },
  });
}

/** Points at the line of the list item that the error names first. */
export function failureOf(error: GalleyError, firstLine: number, job: Job | undefined): Failure {
  if (error instanceof RowError) return { line: error.line, message: error.message };
  const [, list = "", index] = /\b(?:data\.)?([A-Za-z_][\w.]*?)\.(\d+)\b/.exec(error.message) ?? [];
  const lines = job && Object.hasOwn(job.itemLines, list) ? job.itemLines[list] : undefined;
  const message = error.message.replaceAll("\n", " ");
  return {
    line: lines?.[Number(index)] ?? firstLine,
    message: message.length > MESSAGE_CHARACTERS ? `${message.slice(0, MESSAGE_CHARACTERS).toWellFormed()}…` : message,
  };
}

/** Works through a sequence with several loops, which all end before the first error is thrown. */
export async function inParallel<Item>(
  items: Iterator<Item> | AsyncIterator<Item>,
  loops: number,
  mayGoOn: () => boolean,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  const loop = async (): Promise<void> => {
    while (errors.length === 0 && mayGoOn()) {
      const next = await items.next();
      if (next.done) return;
      await work(next.value);
    }
  };
  await Promise.all(Array.from({ length: loops }, () => loop().catch((error) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
}
