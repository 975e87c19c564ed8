import type { JSX } from "preact";
import { SIDES } from "../../shared/paper.ts";
import { PasswordForm } from "../opening/password-form.tsx";
import { PickerView } from "../opening/picker-view.tsx";
import type { Launch, Phase } from "../state/launch.ts";
import { DocumentView } from "./document-view.tsx";
import { Placeholder, WORDING } from "./placeholder.tsx";

function Content({ phase }: { phase: Phase }): JSX.Element {
  if (phase.name === "picking") return <PickerView picker={phase.picker} />;
  if (phase.name !== "open") return <Placeholder phase={phase} />;
  const { session } = phase;
  return session.tools.passwords.prompt.value ? <PasswordForm session={session} /> : <DocumentView session={session} />;
}

function spokenIn(phase: Phase): string {
  if (phase.name === "picking") return phase.picker.task.value?.label ?? "Choose a PDF";
  return phase.name === "open" ? phase.session.notices.spoken.value : WORDING[phase.name].title;
}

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
      <Content phase={phase} />
      <p class="unseen" role="status">
        {spokenIn(phase)}
      </p>
    </main>
  );
}
