import type { Identity } from "../documents/services.ts";

/** Throws an `unauthorized` GalleyError if the request has no valid key or token. */
export type Authenticate = (request: Request) => Promise<Identity>;
