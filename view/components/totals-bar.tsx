import type { JSX } from "preact";
import { moneyText } from "../data/decimals.ts";
import type { Session } from "../state/session.ts";
import { Button } from "./button.tsx";
import { Icon } from "./icon.tsx";

const AMOUNTS = [
  ["net", "Net"],
  ["tax", "Tax"],
  ["gross", "Total"],
  ["due", "Due"],
] as const;

/** For a document made from data: its amounts, and whether it is final. */
export function TotalsBar({ session }: { session: Session }): JSX.Element | null {
  const summary = session.revisions.summary.value;
  if (!summary?.has_data && !summary?.finalized_at) return null;
  const { totals, finalized_at: finalizedAt } = summary;
  const locale = session.locale.value;
  const isConfirming = session.panels.open.value === "finalize";
  return (
    <section class="totals-bar" aria-label="Status">
      {totals ? (
        <dl>
          {AMOUNTS.map(([name, label]) => (
            <div key={name} data-amount={name}>
              <dt>{label}</dt>
              <dd>{moneyText(totals[name], totals.currency, locale)}</dd>
            </div>
          ))}
        </dl>
      ) : (
        <p>{finalizedAt ? "This document can no longer be changed." : "Draft"}</p>
      )}
      {finalizedAt ? (
        <strong
          id="final-state"
          class="final"
          tabIndex={-1}
          title={`Finalized on ${new Date(finalizedAt).toLocaleString(locale)}`}
        >
          <Icon name="lock" /> Final
        </strong>
      ) : (
        // A browser link may only read and adjust.
        session.host.chat && (
          <Button
            id="finalize-toggle"
            look="outlined"
            label="Finalize"
            disabled={session.revisions.isEarlier.value}
            aria-expanded={isConfirming}
            aria-controls={isConfirming ? "panel" : undefined}
            onPress={() => session.toggleFinalize()}
          />
        )
      )}
    </section>
  );
}
