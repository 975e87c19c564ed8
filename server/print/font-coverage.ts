import type { Chromium } from "./chromium.ts";
import { Tab } from "./tab.ts";

export const SCRIPT_SAMPLES = {
  Greek: "Τιμολόγιο",
  Cyrillic: "Рахунок",
  Arabic: "فاتورة",
  Hebrew: "חשבונית",
  Devanagari: "चालान",
  Bengali: "চালান",
  Tamil: "விலைப்பட்டியல்",
  Thai: "ใบแจ้งหนี้",
  Chinese: "发票",
  Japanese: "せいきゅう書",
  Korean: "청구서",
  emoji: "🧾",
} as const;

/** The scripts that this machine would print as boxes. */
export async function scriptsWithoutFont(chromium: Chromium): Promise<string[]> {
  const tab = await Tab.open(chromium, false);
  const missing = await tab.call("withoutGlyphs", Object.values(SCRIPT_SAMPLES)).finally(() => tab.close());
  return Object.entries(SCRIPT_SAMPLES).flatMap(([script, sample]) => (missing.includes(sample) ? [script] : []));
}
