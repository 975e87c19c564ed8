export const SELLER = {
  name: "Example Supplier Ltd",
  vat_id: "BE0123456749",
  address: { street: "1 Sample Street", postal_code: "1000", city: "Brussels", country: "BE" },
};

/** A small invoice's arguments. It comes to 121.00. */
export function invoiceCall(data = {}) {
  const lines = [
    { description: "Pens", quantity: 2, unit_price: "30.00", tax_rate: 21 },
    { description: "Ink", quantity: 1, unit_price: "40.00", tax_rate: 21 },
  ];
  return {
    template_id: "invoice",
    data: { currency: "EUR", issue_date: "2027-03-01", buyer: { name: "Example Buyer Ltd" }, lines, ...data },
  };
}
