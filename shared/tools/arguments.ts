import { z } from "zod";
import { LIMITS } from "../limits.ts";

export const documentIdArgument = z.string().max(100);
export const revisionArgument = z.int().min(1);
export const passwordArgument = z.string().max(1000).optional();
export const pageArgument = z.int().min(1);

export const pagesArgument = z.union(
  [pageArgument, z.array(pageArgument).min(1).max(LIMITS.openedPages), z.string().max(200)],
  {
    error: 'Give page numbers, such as [1, 3] or "2-4, 7"',
  },
);

export type PageSelection = z.infer<typeof pagesArgument> | undefined;

export const revisionOfDocument = { document_id: documentIdArgument, revision: revisionArgument.optional() };

/** For a call that looks inside the PDF. The password is used for that call and then forgotten. */
export const contentOfDocument = { ...revisionOfDocument, password: passwordArgument };
