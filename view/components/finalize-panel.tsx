import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Summary } from "../../shared/summary.ts";
import { moneyText } from "../data/decimals.ts";
import type { Session } from "../state/session.ts";
import { Button } from "./button.tsx";

export function FinalizePanel({ session, summary }: { session: Session; summary: Summary }): JSX.Element {
  const { finalizer, form, adjuster } = session;
  const { totals, number } = summary;
  const panel = useRef<HTMLElement>(null);
  const [unsaved] = adjuster.isBusy.value ? [] : form.editor.edits.value.values();
  const problem = unsaved ? "A change to the data is not saved. Finish or discard it first." : finalizer.problem.value;
  const leave = (): void => {
    session.panels.close();
    document.getElementById("finalize-toggle")?.focus();
  };
  useLayoutEffect(() => {
    panel.current?.focus();
    return () => void setTimeout(() => document.getElementById("final-state")?.focus());
  }, []);
  return (
    <section
      ref={panel}
      id="panel"
      class="panel finalize-panel"
      role="alertdialog"
      aria-labelledby="finalize-title"
      aria-describedby="finalize-terms"
      tabIndex={-1}
      data-keeps-revision
    >
      <h2 id="finalize-title">Finalize this document?</h2>
      <div id="finalize-terms">
        {totals && (
          <p class="amount-due">
            Amount due <strong>{moneyText(totals.due, totals.currency, session.locale.value)}</strong>
          </p>
        )}
        <p>
          This cannot be undone. {number === "auto" ? "It gets the next number, and" : "It"} can then be neither changed
          nor deleted.
        </p>
      </div>
      {problem && (
        <p class="refusal" role="alert">
          {problem}
        </p>
      )}
      <div class="panel-actions">
        {unsaved ? (
          <Button look="outlined" label="Show the change" onPress={() => session.showEdit(unsaved)} />
        ) : (
          <Button
            look="primary"
            label="Confirm"
            busy={finalizer.isUnderWay.value}
            onPress={() => void finalizer.confirm()}
          />
        )}
        {/* In a narrow view this lands where "Finalize" was, so a double tap cancels. */}
        <Button label="Cancel" disabled={finalizer.isUnderWay.value} onPress={leave} />
      </div>
    </section>
  );
}
