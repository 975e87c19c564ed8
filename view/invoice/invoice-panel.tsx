import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ReceivedInvoice } from "../../shared/received-invoice.ts";
import { Button } from "../components/button.tsx";
import { Steps } from "../history/paged-list.tsx";
import type { Session } from "../state/session.ts";
import { InvoiceFacts } from "./invoice-facts.tsx";
import { headline, wordingFor } from "./wording.ts";
import "./invoice.css";

export function InvoicePanel({ session, invoice }: { session: Session; invoice: ReceivedInvoice }): JSX.Element {
  const { received } = session;
  const wording = wordingFor(invoice, session.locale.value);
  const [label, amount] = headline(invoice);
  const facts = <InvoiceFacts invoice={invoice} wording={wording} />;
  const isScrolled = session.viewport.isContinuous.value;
  return (
    <section id="panel" class="panel invoice-panel" aria-label="E-invoice" tabIndex={isScrolled ? 0 : undefined}>
      {amount && (
        <div class="invoice-due">
          <p>
            {label} <strong>{wording.money(amount)}</strong>
          </p>
          {invoice.due_on_page && <Button look="outlined" label="Show on page" onPress={() => received.showDue()} />}
        </div>
      )}
      {isScrolled ? facts : <Paged session={session}>{facts}</Paged>}
      {isScrolled && received.hasMore.value && (
        <Button
          look="outlined"
          class="more-lines"
          label="Show more lines"
          busy={received.isReading.value}
          onPress={() => void received.readMore()}
        />
      )}
    </section>
  );
}

/** Inline nothing scrolls. The text flows into columns as wide as the panel, and one of them shows. */
function Paged({ session, children }: { session: Session; children: ComponentChildren }): JSX.Element {
  const { received, reading } = session;
  const columns = useRef<HTMLDivElement>(null);
  const [count, setCount] = useState(1);
  const [wanted, setWanted] = useState(0);
  useLayoutEffect(() => {
    if (columns.current) setCount(Math.round(columns.current.scrollWidth / columns.current.clientWidth) || 1);
  }, [children, reading.frame.value]);
  const index = Math.min(wanted, count - 1);
  const hasMore = received.hasMore.value;
  const turnTo = (next: number): void => {
    // The last column fills up with the lines that come, so they are asked for on the way there.
    if (hasMore && next >= count - 1) void received.readMore();
    setWanted(Math.min(next, count - 1));
  };
  return (
    <>
      <div class="invoice-window">
        <div ref={columns} class="invoice-columns" style={{ translate: `${-100 * index}%` }}>
          {children}
        </div>
      </div>
      {(count > 1 || hasMore) && (
        <Steps labels={["Previous part", "Next part"]} index={index} count={count + Number(hasMore)} onStep={turnTo}>
          {index + 1} of {count}
          {hasMore && "+"}
        </Steps>
      )}
    </>
  );
}
