import type { JSX } from "preact";
import { fileSize, plural } from "../../shared/wording.ts";
import { describePaper, setupAfter } from "../state/format-changes.ts";
import type { Panel } from "../state/panels.ts";
import type { Session } from "../state/session.ts";
import { Button } from "./button.tsx";

export function Header({ session }: { session: Session }): JSX.Element {
  const { panels, viewport, handovers } = session;
  const summary = session.revisions.summary.value;
  const { fullscreen, canToggleFullscreen } = session.host.display.value;
  const isDraft = !panels.isFinal.value;
  const isLocked = !summary || session.revisions.isEarlier.value;
  // Inline there is room for a rendered document's own controls only; the rest wait in fullscreen, if there is one.
  const showsAll = fullscreen || !canToggleFullscreen || summary?.imported;
  const hasHistory = (session.revisions.latest.value?.summary.revision ?? 0) > 1;
  const standards = summary?.standards?.join(" · ");
  const toggles = (panel: Panel): object => {
    const isOpen = panels.open.value === panel;
    return { id: `${panel}-toggle`, "aria-expanded": isOpen, "aria-controls": isOpen ? "panel" : undefined };
  };
  return (
    <header class="header">
      <div class="title">
        <h1 title={summary?.filename}>
          <bdi>{summary?.filename ?? "Opening the PDF…"}</bdi>
        </h1>
        {summary && (
          <p>
            {summary.number && (
              <>
                <bdi class="number">{summary.number === "auto" ? "No number yet" : summary.number}</bdi>
                {" · "}
              </>
            )}
            {plural(viewport.pageCount.value, "page")} · {describePaper(setupAfter(summary.format, {}).size)}
            <span class="when-wide"> · {fileSize(summary.size_bytes)}</span>
            {summary.revision > 1 && ` · revision ${summary.revision}`}
          </p>
        )}
        {standards && <p title={standards}>{standards}</p>}
      </div>
      {isDraft && summary?.has_data && (
        <Button
          {...toggles("data")}
          look="shrinks"
          label="Edit data"
          icon="edit"
          disabled={isLocked}
          onPress={() => session.toggleForm()}
        />
      )}
      {isDraft && showsAll && (
        <Button
          {...toggles("edit")}
          look="shrinks"
          label="Mark up"
          icon="marker"
          disabled={isLocked}
          onPress={() => session.editor.toggle()}
        />
      )}
      {showsAll && hasHistory && (
        <Button
          {...toggles("history")}
          look="icon"
          label="History"
          icon="clock"
          onPress={() => panels.toggle("history")}
        />
      )}
      {isDraft && !summary?.imported && (
        <Button
          {...toggles("adjust")}
          look="shrinks"
          label="Adjust"
          icon="adjust"
          disabled={isLocked}
          onPress={() => panels.toggle("adjust")}
        />
      )}
      <Button
        look="shrinks"
        label="Download"
        icon="download"
        data-keeps-revision
        disabled={!summary}
        busy={handovers.download.value}
        onPress={() => void session.download()}
      />
      {summary?.xml_url && (
        <Button
          look="shrinks"
          label="XML"
          aria-label="Download XML"
          icon="code"
          data-keeps-revision
          busy={handovers.xml.value}
          onPress={() => void session.download("xml")}
        />
      )}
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
