import { z } from "zod";

export const documentIdArgument = z.string().max(100);
export const revisionArgument = z.int().min(1);
