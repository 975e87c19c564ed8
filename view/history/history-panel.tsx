import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../components/button.tsx";
import { Choice } from "../components/fields.tsx";
import { Icon } from "../components/icon.tsx";
import type { Session } from "../state/session.ts";
import { ChangeList } from "./change-list.tsx";
import { RevisionList } from "./revision-list.tsx";
import "./history.css";

export function HistoryPanel({ session }: { session: Session }): JSX.Element {
  const compared = session.history.compared.value;
  const panel = useRef<HTMLElement>(null);
  const isComparing = compared !== undefined;
  // The button that was pressed has gone, and the keyboard's focus with it.
  useLayoutEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) panel.current?.focus({ preventScroll: true });
  }, [isComparing, session.history.wanted.value, session.revisions.isEarlier.value]);
  return (
    <>
      <section
        ref={panel}
        id="panel"
        class="panel history-panel"
        aria-label={compared ? "Changes" : "History"}
        tabIndex={-1}
      >
        {compared ? <ChangeList session={session} compared={compared} /> : <RevisionList session={session} />}
      </section>
      <RevisionBar session={session} />
    </>
  );
}

/** Above the pages: says which revision they are, if it is not simply the latest. */
function RevisionBar({ session: { history, revisions } }: { session: Session }): JSX.Element | null {
  const isEarlier = revisions.isEarlier.value;
  const isComparing = history.compared.value !== undefined;
  if (!isEarlier && !isComparing) return null;
  return (
    <section class="revision-bar" aria-label="Revision on screen" data-earlier={isEarlier}>
      {isEarlier && <Icon name="clock" />}
      <p>
        <strong>{isEarlier ? "Earlier" : "Latest"}</strong> · revision {revisions.summary.value?.revision}
      </p>
      {isComparing ? (
        <div class="choices" role="radiogroup" aria-label="Side">
          {(["before", "after"] as const).map((side) => (
            <Choice
              key={side}
              group="side"
              label={side === "before" ? "Before" : "After"}
              checked={history.side.value === side}
              onChoose={() => history.showSide(side)}
            />
          ))}
        </div>
      ) : (
        <Button look="outlined" label="Back to latest" onPress={() => history.choose(undefined)} />
      )}
    </section>
  );
}
