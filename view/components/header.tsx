import type { JSX } from "preact";
import { fileSize, plural } from "../../shared/wording.ts";
import { describePaper, setupAfter } from "../state/format-changes.ts";
import type { Session } from "../state/session.ts";
import { Button } from "./button.tsx";

export function Header({ session }: { session: Session }): JSX.Element {
  const { panels, viewport, handovers } = session;
  const summary = session.revisions.summary.value;
  const { fullscreen, canToggleFullscreen } = session.host.display.value;
  const isAdjusting = panels.open.value === "adjust";
  return (
    <header class="header">
      <div class="title">
        <h1 title={summary?.filename}>
          <bdi>{summary?.filename ?? "Opening the PDF…"}</bdi>
        </h1>
        {summary && (
          <p>
            {plural(viewport.pageCount.value, "page")} · {describePaper(setupAfter(summary.format, {}).size)}
            <span class="when-wide"> · {fileSize(summary.size_bytes)}</span>
            {summary.revision > 1 && ` · revision ${summary.revision}`}
          </p>
        )}
      </div>
      <Button
        id="adjust-toggle"
        look="shrinks"
        label="Adjust"
        icon="adjust"
        aria-expanded={isAdjusting}
        aria-controls={isAdjusting ? "panel" : undefined}
        disabled={!summary}
        onPress={() => panels.toggle("adjust")}
      />
      <Button
        look="shrinks"
        label="Download"
        icon="download"
        data-keeps-revision
        disabled={!summary}
        busy={handovers.download.value}
        onPress={() => void session.download()}
      />
      {canToggleFullscreen && (
        <Button
          look="icon"
          label={fullscreen ? "Exit fullscreen" : "Fullscreen"}
          icon={fullscreen ? "collapse" : "expand"}
          onPress={() => session.toggleFullscreen()}
        />
      )}
    </header>
  );
}
