import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { GalleyError } from "../../shared/errors.ts";
import { Chromium } from "../print/chromium.ts";
import { findBrowser } from "../print/find-browser.ts";
import { SCRIPT_SAMPLES, scriptsWithoutFont } from "../print/font-coverage.ts";

const FONT_PACKAGES = ["fonts-liberation", "fonts-noto-core", "fonts-noto-cjk", "fonts-noto-color-emoji"];

function succeeds(command: string, ...args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { stdio: ["ignore", "inherit", "inherit"], env }).status === 0;
}

/** Debian's builds get security updates with the system and bring their own libraries, but need root. */
function installFromDebian(packages: string[]): boolean {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return false;
  const install = ["install", "-yqq", "--no-install-recommends", ...packages];
  return succeeds("apt-get", "update", "-qq") && succeeds("apt-get", ...install);
}

function installFromPlaywright(): boolean {
  const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
  return succeeds(process.execPath, join(playwright, "cli.js"), "install", "chromium-headless-shell");
}

async function reportFonts(chromium: Chromium): Promise<void> {
  const lacking = await scriptsWithoutFont(chromium);
  if (lacking.length === 0) return console.log(`Fonts: found for ${Object.keys(SCRIPT_SAMPLES).join(", ")}`);
  console.log(
    `Fonts: none for ${lacking.join(", ")}; such text prints as boxes unless a document brings its own font.`,
  );
  console.log(`  Install the Noto fonts. On Debian or Ubuntu: apt-get install ${FONT_PACKAGES.join(" ")}`);
}

export async function setup(): Promise<void> {
  if (!process.env.GALLEY_BROWSER && !(await findBrowser())) {
    console.log("No Chromium was found. Installing its headless shell…");
    if (!installFromDebian(["chromium-headless-shell", ...FONT_PACKAGES]) && !installFromPlaywright()) {
      const message =
        "Chromium could not be installed. Install Chromium, Chrome or Edge, or set GALLEY_BROWSER to one.";
      throw new GalleyError("browser_unavailable", message);
    }
  }
  const chromium = await Chromium.launch().catch((error: Error) => {
    if (!(error.cause instanceof Error)) throw error;
    throw new GalleyError("browser_unavailable", `Chromium did not start:\n${error.cause.message}`);
  });
  console.log(`Browser: ${chromium.path} (Chromium ${chromium.browser.version()})`);
  console.log(`Sandbox: ${chromium.sandboxed ? "on" : "off; it needs user namespaces and a user other than root"}`);
  await reportFonts(chromium).finally(() => chromium.close());
}
