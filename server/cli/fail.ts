import { GalleyError } from "../../shared/errors.ts";

export function fail(error: unknown): never {
  console.error(error instanceof GalleyError ? `galley: ${error.message}` : error);
  process.exit(1);
}
