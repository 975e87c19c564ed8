import { SAMPLE_BUYER, SAMPLE_SELLER } from "./samples.ts";

function points(values: Record<string, number>): { label: string; value: number }[] {
  return Object.entries(values).map(([label, value]) => ({ label, value }));
}

export const SAMPLE_REPORT = {
  title: "Website performance",
  subtitle: "The first six months after the redesign",
  issue_date: "2027-10-08",
  period_start: "2027-04-01",
  period_end: "2027-09-30",
  locale: "en-IE",
  seller: SAMPLE_SELLER,
  prepared_for: SAMPLE_BUYER.name,
  summary:
    "Visits rose in every month but July, and **more of them ended in an enquiry**. Search now brings almost half of all visitors. The contact form is the weakest step, and the first thing that we would change.",
  metrics: [
    { label: "Visits", value: "96,400", note: "Up 38% on last year" },
    { label: "Enquiries", value: "2,217", note: "Up 61% on last year" },
    { label: "Time to load", value: "1.2 s", note: "Down from 3.4 s" },
  ],
  sections: [
    {
      heading: "Visitors",
      body: "The new site opened in April. After the usual dip in summer, September was its busiest month so far.",
      chart: {
        type: "line",
        title: "Visits by month",
        points: points({ Apr: 11200, May: 14100, Jun: 16300, Jul: 15200, Aug: 18000, Sep: 21600 }),
      },
    },
    {
      heading: "Where they come from",
      body: "Search brings the most visitors, but readers of the newsletter are the likeliest to get in touch.",
      chart: {
        title: "Visits by source",
        points: points({ Search: 45300, Direct: 24100, Newsletter: 15400, "Other sites": 11600 }),
      },
      table: {
        title: "Enquiries by source",
        columns: ["Source", "Visits", "Enquiries", "Rate"],
        rows: [
          ["Search", "45,300", "951", "2.1%"],
          ["Direct", "24,100", "506", "2.1%"],
          ["Newsletter", "15,400", "616", "4.0%"],
          ["Other sites", "11,600", "144", "1.2%"],
        ],
      },
    },
    {
      heading: "What to do next",
      body: "- Shorten the contact form from nine fields to four.\n- Offer the newsletter at the end of each article.\n- Measure again in January.",
    },
  ],
};

export const SAMPLE_CONTRACT = {
  title: "Design services agreement",
  number: "A-2027-0004",
  issue_date: "2027-02-01",
  locale: "en-IE",
  seller: SAMPLE_SELLER,
  parties: [
    {
      role: "Supplier",
      name: SAMPLE_SELLER.name,
      address: SAMPLE_SELLER.address,
      signatory: { name: "A. Sample", role: "Studio director" },
    },
    {
      role: "Client",
      name: SAMPLE_BUYER.name,
      address: SAMPLE_BUYER.address,
      signatory: { name: "B. Specimen", role: "Managing director" },
    },
  ],
  preamble: "The Client wishes to renew its brand, and the Supplier has offered to design it. They agree as follows.",
  clauses: [
    {
      heading: "Services",
      subclauses: [
        { body: "The Supplier will do the work in Annex [[scope]] (the **Services**) with reasonable skill and care." },
        {
          body: "The Client will supply the material and decisions that the Supplier reasonably asks for, in good time.",
        },
      ],
    },
    {
      heading: "Fees",
      subclauses: [
        { body: "The Supplier will invoice half of the fees on signing, and half on delivery." },
        { id: "payment", body: "The Client will pay each invoice within 30 days of its date." },
      ],
    },
    {
      heading: "Ownership",
      id: "ownership",
      body: "The rights in the finished designs pass to the Client once it has paid under clause [[payment]]. Sketches that the Client does not choose remain the Supplier's.",
    },
    {
      heading: "Ending this agreement",
      subclauses: [
        {
          body: "Either party may end this agreement by written notice if the other:\n- breaks it, and does not put that right within 14 days of being asked; or\n- stops trading.",
        },
        { body: "Clause [[ownership]] continues after this agreement ends." },
      ],
    },
    {
      heading: "Governing law",
      body: "The law of Ireland governs this agreement, and its courts will decide any dispute.",
    },
  ],
  annexes: [
    {
      id: "scope",
      heading: "Scope of work",
      body: "- A logo, a colour palette and a choice of type\n- Designs for a website of up to twelve pages\n- Two rounds of changes to each",
    },
  ],
};
