export const E_INVOICES = ["factur-x", "xrechnung", "peppol"] as const;

export type EInvoiceKind = (typeof E_INVOICES)[number];

export const STANDARD_NAMES: Readonly<Record<EInvoiceKind, string>> = {
  "factur-x": "Factur-X EN 16931",
  xrechnung: "XRechnung 3.0",
  peppol: "Peppol BIS Billing 3.0",
};
