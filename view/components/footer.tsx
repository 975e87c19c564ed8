import type { JSX } from "preact";
import { plural } from "../../shared/wording.ts";
import type { Session } from "../state/session.ts";
import { MAX_ZOOM, MIN_ZOOM, type Viewport } from "../state/viewport.ts";
import { Button } from "./button.tsx";
import { NumberInput } from "./fields.tsx";

export function Footer({ session }: { session: Session }): JSX.Element {
  const { viewport } = session;
  return (
    <footer class="footer">
      <Pager viewport={viewport} />
      {viewport.isContinuous.value && <Zoom viewport={viewport} />}
      <Advice session={session} />
      {session.host.chat && (
        <Button
          class="use-version"
          look="primary"
          label="Use this version"
          data-keeps-revision
          disabled={!session.revisions.summary.value}
          busy={session.handovers.message.value}
          onPress={() => void session.useThisVersion()}
        />
      )}
    </footer>
  );
}

function Pager({ viewport }: { viewport: Viewport }): JSX.Element {
  const page = viewport.page.value;
  const count = Math.max(1, viewport.pageCount.value);
  const goTo = (target: number): void => viewport.goTo(Math.round(target));
  return (
    <div class="stepper">
      <Button look="icon" label="Previous page" icon="previous" disabled={page <= 1} onPress={() => goTo(page - 1)} />
      {viewport.isContinuous.value ? (
        <span class="page-field">
          <NumberInput label="Page number" value={page} min={1} max={count} onValue={goTo} /> / {count}
        </span>
      ) : (
        <>
          <span aria-hidden="true">
            {page} / {count}
          </span>
          <span class="unseen" aria-live="polite">{`Page ${page} of ${count}`}</span>
        </>
      )}
      <Button look="icon" label="Next page" icon="next" disabled={page >= count} onPress={() => goTo(page + 1)} />
    </div>
  );
}

function Zoom({ viewport }: { viewport: Viewport }): JSX.Element {
  const zoom = viewport.zoom.value;
  const percent = `${Math.round(zoom * 100)}%`;
  return (
    <div class="stepper zoom">
      <Button
        look="icon"
        label="Zoom out"
        icon="minus"
        disabled={zoom <= MIN_ZOOM}
        onPress={() => viewport.stepZoom(-1)}
      />
      <Button
        class="zoom-level"
        label={percent}
        aria-label={`${percent}, fit to width`}
        onPress={() => viewport.setZoom(undefined)}
      />
      <Button
        look="icon"
        label="Zoom in"
        icon="plus"
        disabled={zoom >= MAX_ZOOM}
        onPress={() => viewport.stepZoom(1)}
      />
    </div>
  );
}

/** The count of findings, which opens their list, and the one fix that is offered without it. */
function Advice({ session: { panels, adjuster } }: { session: Session }): JSX.Element | null {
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
          disabled={adjuster.isBusy.value}
          onPress={() => adjuster.apply(offer.format)}
        />
      )}
    </div>
  );
}
