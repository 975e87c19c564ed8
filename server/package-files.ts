import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** The path of a file that `npm run build` makes, whether this code runs from source or from the build. */
export function builtFile(path: string): string {
  return require.resolve(`#built/${path}`);
}

export const VERSION = (require("#package") as { version: string }).version;
