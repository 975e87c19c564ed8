import type { JSX } from "preact";
import { plural } from "../../shared/wording.ts";
import { PageField } from "../reading/page-field.tsx";
import type { Session } from "../state/session.ts";
import { Button } from "./button.tsx";
import { ViewOptions } from "./view-options.tsx";
import "../styles/footer.css";

export function Footer({ session }: { session: Session }): JSX.Element {
  const { viewport, reading, revisions } = session;
  const { search } = reading;
  const isContinuous = viewport.isContinuous.value;
  const [summary, latest] = [revisions.summary.value, revisions.latest.value?.summary];
  // A file that was only opened has no versions to choose between.
  const hasVersions = latest && (!latest.imported || latest.revision > 1);
  const toggleSearch = (): void => {
    reading.makeRoom();
    if (search.isOpen.value) search.close();
    else search.summon();
  };
  return (
    <footer class="footer">
      <div class="navigation">
        {isContinuous && (
          <Button
            id="sidebar-toggle"
            look="icon"
            label="Sidebar"
            icon="sidebar"
            aria-expanded={reading.wantsSidebar.value}
            onPress={() => {
              reading.wantsSidebar.value = !reading.wantsSidebar.value;
            }}
          />
        )}
        <Pager session={session} />
        {isContinuous && <ViewOptions session={session} />}
        <Button
          id="search-toggle"
          look="icon"
          label="Search"
          icon="search"
          aria-expanded={search.isOpen.value}
          onPress={toggleSearch}
        />
      </div>
      <Advice session={session} />
      {session.host.chat && hasVersions && (
        <Button
          class="use-version"
          look="primary"
          label="Use this version"
          data-keeps-revision
          disabled={!summary}
          busy={session.handovers.message.value}
          onPress={() => void session.useThisVersion()}
        />
      )}
    </footer>
  );
}

function Pager({ session }: { session: Session }): JSX.Element {
  const { viewport, reading } = session;
  const page = viewport.page.value;
  const count = Math.max(page, viewport.pageCount.value);
  const label = reading.labelOf(page);
  const isLabelled = label !== String(page);
  const turn = (by: number) => (): void => viewport.goTo(page + by);
  return (
    <div class="stepper pager">
      <Button look="icon" label="Previous page" icon="previous" disabled={page <= 1} onPress={turn(-1)} />
      {viewport.isContinuous.value ? (
        <span class="page-field">
          <PageField session={session} />
          <span class="page-count" data-labelled={isLabelled}>
            {isLabelled && <span>{page} </span>}
            <span>/ {count}</span>
          </span>
        </span>
      ) : (
        <>
          <span class="page-place" aria-hidden="true">
            {isLabelled && <bdi>{label}</bdi>}
            <span>
              {page} / {count}
            </span>
          </span>
          <span class="unseen" aria-live="polite">{`Page ${isLabelled ? `${label}, ` : ""}${page} of ${count}`}</span>
        </>
      )}
      <Button look="icon" label="Next page" icon="next" disabled={page >= count} onPress={turn(1)} />
    </div>
  );
}

/** The count of findings, which opens their list, and the one fix that is offered without it. */
function Advice({ session: { panels, adjuster, revisions } }: { session: Session }): JSX.Element | null {
  const findings = panels.findings.value;
  const [worst] = findings;
  if (!worst) return null;
  const isOpen = panels.open.value === "findings";
  const offer = panels.fitOffer.value;
  return (
    <div class="advice">
      <Button
        id="findings-toggle"
        label={plural(findings.length, "finding")}
        icon={worst.severity}
        aria-expanded={isOpen}
        aria-controls={isOpen ? "panel" : undefined}
        onPress={() => panels.toggle("findings")}
      />
      {offer && offer !== panels.selected.value?.adjustment && (
        <Button
          look="outlined"
          label={offer.label}
          disabled={adjuster.isBusy.value || revisions.isEarlier.value}
          onPress={() => adjuster.apply(offer.format)}
        />
      )}
    </div>
  );
}
