import { chromium } from "playwright-core";
import { findBrowser } from "../../server/print/find-browser.ts";

/** The usual way to print: one Playwright browser, and a new page for each document. Nothing is checked or stored. */
export async function startBaseline() {
  const browser = await chromium.launch({ executablePath: await findBrowser() });
  return {
    version: browser.version(),
    async print(html: string) {
      const page = await browser.newPage();
      await page.setContent(html);
      const margin = { top: "20mm", bottom: "20mm", left: "15mm", right: "15mm" };
      await page.pdf({ format: "A4", margin, printBackground: true });
      await page.close();
    },
    close: () => browser.close(),
  };
}
