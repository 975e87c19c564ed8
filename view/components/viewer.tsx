import type { JSX } from "preact";
import { SIDES } from "../../shared/paper.ts";
import type { Launch } from "../state/launch.ts";
import { DocumentView } from "./document-view.tsx";
import { Placeholder, WORDING } from "./placeholder.tsx";

export function Viewer({ launch }: { launch: Launch }): JSX.Element {
  const phase = launch.phase.value;
  const { fullscreen, inlineHeight, safeArea } = launch.host.display.value;
  return (
    <main
      class="viewer"
      data-mode={fullscreen ? "fullscreen" : "inline"}
      style={{
        "--inline-height": `${inlineHeight}px`,
        "--safe-area": safeArea && SIDES.map((side) => `${safeArea[side]}px`).join(" "),
      }}
    >
      {phase.name === "open" ? <DocumentView session={phase.session} /> : <Placeholder phase={phase} />}
      <p class="unseen" role="status">
        {phase.name === "open" ? phase.session.notices.spoken.value : WORDING[phase.name].title}
      </p>
    </main>
  );
}
