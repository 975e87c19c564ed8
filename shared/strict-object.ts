import { z } from "zod";
import { quote } from "./wording.ts";

/** An object that refuses unknown names and lists the valid ones. */
export function strictObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== "unrecognized_keys") return undefined;
      const unknown = issue.keys.slice(0, 5).map((key) => quote(key, 40));
      return `Unknown argument ${unknown.join(", ")}. Valid names: ${Object.keys(shape).join(", ")}`;
    },
  });
}
