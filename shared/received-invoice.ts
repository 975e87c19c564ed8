import { z } from "zod";

export const receivedInvoiceSchema = z.looseObject({});
