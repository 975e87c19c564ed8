import type { Store } from "../../storage/store.ts";
import type { AssetSource } from "../fetch/asset.ts";
import type { FileSource } from "../fetch/file-source.ts";
import type { Printer } from "../print/printer.ts";
import type { Allowances } from "../tenancy/allowances.ts";
import type { Workers } from "../workers/workers.ts";
import type { Links, LinkTerms } from "./links.ts";
import type { Revision } from "./revision.ts";

export const DEFAULT_WORKSPACE = "default";

/** The long-lived parts that use cases work with. */
export interface Services {
  store: Store<Revision>;
  printer: Printer;
  workers: Workers;
  assets: AssetSource;
  files: FileSource;
  links: Links;
  /** Absent where no workspace has limits. */
  allowances?: Allowances;
}

/** Who is calling, as sign-in established it. */
export interface Identity {
  workspace: string;
  /** Absent means "full". */
  scope?: "full" | "render" | undefined;
  /** The key that the caller signed in with, if any. */
  keyId?: string | undefined;
  /** Who an outside issuer says that the caller is. */
  subject?: string | undefined;
}

export interface Caller extends Identity {
  /** Set for the holder of a view link, who may reach this document and no other. */
  onlyDocument?: string;
  /** The terms of that view link. */
  link?: LinkTerms;
  /** True if the client is known to show views, and so needs no link to one. */
  showsViews: boolean;
  /** The id for the document that this call makes, so that a repeat of the call cannot make a second. */
  newDocumentId?: string | undefined;
  /** Aborts if the caller cancels. */
  signal: AbortSignal;
  /** Set if the caller wants to hear how a long job is going. */
  onProgress?: ((done: number, total: number) => void) | undefined;
}
