export const E_INVOICES = ["factur-x", "xrechnung", "peppol"] as const;

export type EInvoiceKind = (typeof E_INVOICES)[number];
