// What lies on a PDF's pages and can be changed: form fields and annotations.
import { z } from "zod";
import { boxSchema } from "./findings.ts";
import { fieldValueSchema } from "./operations.ts";

export const formFieldSchema = z.object({
  name: z.string(),
  type: z.enum(["text", "checkbox", "radio", "dropdown", "list", "button", "signature"]),
  /** The field's tooltip, or else the text printed beside it. */
  label: z.string().optional(),
  value: fieldValueSchema,
  options: z.array(z.object({ value: z.string(), label: z.string().optional() })).optional(),
  read_only: z.boolean().optional(),
  required: z.boolean().optional(),
  multiline: z.boolean().optional(),
  multiple: z.boolean().optional(),
  /** A dropdown that also takes typed text. */
  editable: z.boolean().optional(),
  max_length: z.int().optional(),
  /** One character to each of `max_length` cells. */
  comb: z.boolean().optional(),
  /** Its value is never given. */
  password: z.boolean().optional(),
  align: z.enum(["center", "right"]).optional(),
  /** In points. Without it, the text is sized to fit. */
  font_size: z.number().optional(),
  /** Where it shows. A radio button's `option` is the value that it stands for. */
  widgets: z.array(z.object({ page: z.int(), box: boxSchema, option: z.string().optional() })),
});

export type FormField = z.infer<typeof formFieldSchema>;

export const annotationSchema = z.object({
  /** For update_annotation and remove_annotation. */
  id: z.string(),
  /** An operation's type where there is one, or else the PDF's own name for it in snake_case. */
  type: z.string(),
  page: z.int(),
  box: boxSchema,
  text: z.string().optional(),
  /** The document's text that it marks. */
  quote: z.string().optional(),
  author: z.string().optional(),
  color: z.string().optional(),
});

export type Annotation = z.infer<typeof annotationSchema>;
