import { chromium, type Page } from "playwright-core";
import { findBrowser } from "../../server/print/find-browser.ts";

/** It can resolve no name, so a host's callback is seen and never contacted. */
export async function launchOffline() {
  const args = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath: await findBrowser(), args });
}

/** Does what the person does on the consent page, and returns what the callback is given. */
export async function decide(page: Page, callback: string, key: string | undefined) {
  const sent = page.waitForRequest((request) => request.url().startsWith(`${callback}?`));
  if (key === undefined) await page.getByRole("button", { name: "Deny" }).click();
  else {
    await page.getByLabel("Galley key").fill(key);
    await page.keyboard.press("Enter");
  }
  return new URL((await sent).url()).searchParams;
}
