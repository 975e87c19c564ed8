import type { JSX } from "preact";
import { EditPanel } from "../edit/edit-panel.tsx";
import { HistoryPanel } from "../history/history-panel.tsx";
import type { Session } from "../state/session.ts";
import { AdjustPanel } from "./adjust-panel.tsx";
import { DataPanel } from "./data-panel.tsx";
import { FinalizePanel } from "./finalize-panel.tsx";
import { FindingsPanel } from "./findings-panel.tsx";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import { NoticeBar } from "./notice-bar.tsx";
import { Pages } from "./pages.tsx";
import { TotalsBar } from "./totals-bar.tsx";

export function DocumentView({ session }: { session: Session }): JSX.Element {
  const { panels, adjuster } = session;
  const touch = ({ target }: Event): void =>
    session.touch(target instanceof Element && target.closest("[data-keeps-revision]") !== null);
  const onKeyDown = (event: KeyboardEvent): void => {
    touch(event);
    const panel = panels.open.value;
    if (event.key !== "Escape" || !panel) return;
    document.getElementById(`${panel}-toggle`)?.focus();
    panels.close();
  };
  return (
    // Assistive technology sends clicks and input with no pointer or key before them.
    <div
      class="document"
      data-panel={panels.open.value}
      onPointerDownCapture={touch}
      onClickCapture={touch}
      onInputCapture={touch}
      onKeyDownCapture={onKeyDown}
    >
      <Header session={session} />
      <OpenPanel session={session} />
      <div class="stage" data-busy={adjuster.isBusy.value}>
        <Pages session={session} />
        <NoticeBar notices={session.notices} />
      </div>
      <TotalsBar session={session} />
      <Footer session={session} />
    </div>
  );
}

function OpenPanel({ session }: { session: Session }): JSX.Element | null {
  const { panels, adjuster } = session;
  const selected = panels.selected.value;
  if (selected) return <FindingsPanel session={session} selected={selected} />;
  if (panels.open.value === "data") return <DataPanel session={session} />;
  if (panels.open.value === "edit") return <EditPanel session={session} />;
  if (panels.open.value === "history") return <HistoryPanel session={session} />;
  const summary = session.revisions.summary.value;
  if (panels.open.value === "finalize" && summary) return <FinalizePanel session={session} summary={summary} />;
  const setup = panels.open.value === "adjust" && adjuster.setup.value;
  return setup ? <AdjustPanel session={session} setup={setup} /> : null;
}
