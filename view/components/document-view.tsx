import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { EditPanel } from "../edit/edit-panel.tsx";
import { HistoryPanel } from "../history/history-panel.tsx";
import { InvoiceBar } from "../invoice/invoice-bar.tsx";
import { InvoicePanel } from "../invoice/invoice-panel.tsx";
import { Callouts } from "../reading/callouts.tsx";
import { runKey } from "../reading/keys.ts";
import { SearchBar } from "../reading/search-bar.tsx";
import { Sidebar } from "../reading/sidebar.tsx";
import type { Session } from "../state/session.ts";
import { AdjustPanel } from "./adjust-panel.tsx";
import { DataPanel } from "./data-panel.tsx";
import { FinalizePanel } from "./finalize-panel.tsx";
import { FindingsPanel } from "./findings-panel.tsx";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import { useListeners, useMeasured } from "./hooks.ts";
import { NoticeBar } from "./notice-bar.tsx";
import { Pages } from "./pages.tsx";
import { TotalsBar } from "./totals-bar.tsx";

export function DocumentView({ session }: { session: Session }): JSX.Element {
  const { panels, adjuster, reading } = session;
  const frame = useRef<HTMLDivElement>(null);
  const sidebar = reading.sidebar.value;
  const touch = ({ target }: Event): void =>
    session.touch(target instanceof Element && target.closest("[data-keeps-revision]") !== null);
  const onPress = (event: PointerEvent): void => {
    touch(event);
    if (!(event.target instanceof Element)) return;
    if (!event.target.closest(".view-options")) reading.showsViewOptions.value = false;
    if (!event.target.closest(".card, .spot")) reading.links.card.value = undefined;
  };
  useMeasured(frame, reading.frame);
  // On the window, because a press on a bar leaves the focus on the body.
  useListeners(
    frame,
    (_frame, signal) => {
      addEventListener("keydown", touch, { signal, capture: true });
      addEventListener("keydown", (event) => runKey(session, event), { signal });
      // Inline, the wheel scrolls the chat.
      addEventListener("wheel", () => session.viewport.isContinuous.value && session.takeLead(), { signal });
    },
    [session],
  );
  return (
    // Assistive technology sends clicks and input with no pointer or key before them.
    <div
      ref={frame}
      class="document"
      data-panel={panels.open.value}
      onPointerDownCapture={onPress}
      onClickCapture={touch}
      onInputCapture={touch}
    >
      <Header session={session} />
      <OpenPanel session={session} />
      {reading.search.isOpen.value && <SearchBar session={session} />}
      {sidebar && <Sidebar session={session} tab={sidebar} />}
      <div class="stage" data-busy={adjuster.isBusy.value}>
        <Pages session={session} />
        <Callouts session={session} />
        <NoticeBar notices={session.notices} />
      </div>
      <TotalsBar session={session} />
      <InvoiceBar session={session} />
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
  const invoice = panels.open.value === "invoice" && session.received.invoice.value;
  if (invoice) return <InvoicePanel session={session} invoice={invoice} />;
  const summary = session.revisions.summary.value;
  if (panels.open.value === "finalize" && summary) return <FinalizePanel session={session} summary={summary} />;
  const setup = panels.open.value === "adjust" && adjuster.setup.value;
  return setup ? <AdjustPanel session={session} setup={setup} /> : null;
}
