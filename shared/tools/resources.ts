// What PDF.js needs only for some files: character maps, fonts and image decoders.
import { z } from "zod";
import { strictObject } from "../strict-object.ts";

export const readResourceInput = strictObject({
  kind: z.enum(["cmap", "font", "decoder"]),
  name: z.string().max(100),
  offset: z.int().min(0).default(0),
});
