import type { JSX } from "preact";
import type { Phase } from "../state/launch.ts";
import { Button } from "./button.tsx";
import { Icon, type IconName } from "./icon.tsx";
import { LinkToCopy } from "./notice-bar.tsx";

type ClosedPhase = Exclude<Phase, { name: "open" | "picking" }>;

export const WORDING: Record<ClosedPhase["name"], { icon: IconName; title: string; hint?: string }> = {
  waiting: { icon: "document", title: "Getting the PDF ready…" },
  silent: {
    icon: "clock",
    title: "No PDF has arrived",
    hint: "It will appear here if it does. Otherwise use the link in the reply, or ask the assistant to show it again.",
  },
  cancelled: { icon: "close", title: "Cancelled", hint: "The request was stopped before the PDF was ready." },
  deleted: { icon: "bin", title: "This document was deleted", hint: "Ask the assistant if you need it made again." },
  failed: { icon: "error", title: "There is no PDF to show" },
  forbidden: { icon: "clock", title: "This document can no longer be opened here" },
  unreachable: { icon: "error", title: "The PDF could not be loaded" },
};

/** Stands where the document would be. While waiting it has the document's shape, so that nothing jumps. */
export function Placeholder({ phase }: { phase: ClosedPhase }): JSX.Element {
  const { icon, title, hint } = WORDING[phase.name];
  if (phase.name === "waiting") {
    return (
      <div class="document">
        <div class="header">
          <div class="title">
            <h1>{title}</h1>
          </div>
        </div>
        <div class="stage">
          <div class="pages">
            <div class="skeleton" />
          </div>
        </div>
        <div class="footer" />
      </div>
    );
  }
  return (
    <div class="placeholder">
      <span class="placeholder-badge">
        <Icon name={icon} />
      </span>
      <div>
        <h1>{title}</h1>
        <p>{"message" in phase ? phase.message : hint}</p>
        {phase.name === "unreachable" && (
          <div class="placeholder-actions">
            <Button look="outlined" label="Try again" onPress={phase.retry} />
            {phase.link && <LinkToCopy link={phase.link} />}
          </div>
        )}
      </div>
    </div>
  );
}
