export const SAMPLE_SELLER = {
  name: "Example Studio Ltd",
  address: { street: "12 Sample Quay", postal_code: "D02 X285", city: "Dublin", country: "IE" },
  email: "accounts@studio.example",
  website: "studio.example",
  vat_id: "IE1234567T",
};

export const SAMPLE_BUYER = {
  name: "Example Buyer Ltd",
  contact: "Accounts payable",
  address: { street: "48 Specimen Road", postal_code: "T12 X70A", city: "Cork", country: "IE" },
};

export const SAMPLE_PAYMENT = { iban: "IE29AIBK93115212345678", bic: "AIBKIE2D" };

export const SAMPLE_LINES = [
  {
    description: "Brand identity",
    details: "Logo, colour palette and type, with two rounds of changes",
    quantity: 1,
    unit_price: "2400.00",
    tax_rate: 23,
  },
  { description: "Website design", quantity: 18.5, unit: "h", unit_price: "95.00", tax_rate: 23 },
  { description: "Printed brochures", quantity: 500, unit_price: "0.84", tax_rate: 13.5 },
];

export const SAMPLE_SALE = { locale: "en-IE", currency: "EUR", seller: SAMPLE_SELLER, buyer: SAMPLE_BUYER };
