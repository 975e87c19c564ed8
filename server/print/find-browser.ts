import { access, constants } from "node:fs/promises";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";

const HEADLESS_SHELLS = ["chromium-headless-shell", "chrome-headless-shell"];
const FULL_BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

interface PlaywrightBundle {
  registry: { registry: { findExecutable(name: string): { executablePath(): string | undefined } | undefined } };
}

function onPath(names: string[]): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

/** Playwright knows where its own downloads, Chrome and Edge live on each system. */
function knownToPlaywright(names: string[]): string[] {
  const { registry } = createRequire(import.meta.url)("playwright-core/lib/coreBundle") as PlaywrightBundle;
  return names.flatMap((name) => registry.registry.findExecutable(name)?.executablePath() ?? []);
}

/** The browser to print with. A headless shell comes first, because it opens tabs three times as fast. */
export async function findBrowser(): Promise<string | undefined> {
  const candidates = process.env.GALLEY_BROWSER
    ? [process.env.GALLEY_BROWSER]
    : [
        ...onPath(HEADLESS_SHELLS),
        ...knownToPlaywright(["chromium-headless-shell"]),
        ...onPath(FULL_BROWSERS),
        ...knownToPlaywright(["chrome", "chromium", "msedge"]),
      ];
  for (const path of candidates) {
    const runs = await access(path, constants.X_OK).then(
      () => true,
      () => false,
    );
    if (runs) return path;
  }
  return undefined;
}
