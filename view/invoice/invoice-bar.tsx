import type { JSX } from "preact";
import { Button } from "../components/button.tsx";
import { Icon } from "../components/icon.tsx";
import type { Session } from "../state/session.ts";
import { headline, verdictOf, wordingFor } from "./wording.ts";

/** Below the pages of a received e-invoice: whether it is in order, and the way to its panel. */
export function InvoiceBar({ session }: { session: Session }): JSX.Element | null {
  const invoice = session.received.invoice.value;
  if (!invoice) return null;
  const isOpen = session.panels.open.value === "invoice";
  const { icon, tone, text } = verdictOf(invoice);
  const amount = wordingFor(invoice, session.locale.value).money(headline(invoice)[1]);
  return (
    <section class="totals-bar invoice-bar" aria-label="E-invoice status" data-tone={tone}>
      <Icon name={icon} />
      <div>
        <strong>
          {invoice.kind === "credit_note" ? "Credit note" : "E-invoice"}
          {amount && <bdi> · {amount}</bdi>}
        </strong>
        <span>{text}</span>
      </div>
      <Button
        id="invoice-toggle"
        look="outlined"
        label="Details"
        aria-label="Details of the e-invoice"
        aria-expanded={isOpen}
        aria-controls={isOpen ? "panel" : undefined}
        onPress={() => session.received.toggle()}
      />
    </section>
  );
}
