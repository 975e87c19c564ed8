import type { JSX } from "preact";
import type { Finding } from "../../shared/findings.ts";
import type { Session } from "../state/session.ts";
import { Button } from "./button.tsx";
import { Icon } from "./icon.tsx";

/** As many as fit an inline view without scrolling. */
const INLINE_ROWS = 4;

const TITLES: Record<Finding["kind"], string> = {
  overlap: "Content overlaps",
  clipped: "Content is cut off",
  shrunk: "Shrunk to fit",
  blank_page: "Empty page",
  stranded: "Stranded content",
  split_row: "Table row is split",
  unreadable: "Hard to read",
  missing_glyph: "Missing characters",
  missing_asset: "Missing image or font",
  placeholder: "Unfilled placeholder",
  script_error: "A script failed",
  unsupported_css: "Style has no effect",
};

export function FindingsPanel({ session, selected }: { session: Session; selected: Finding }): JSX.Element {
  const { panels, viewport } = session;
  const findings = panels.findings.value;
  const index = findings.indexOf(selected);
  const rows = viewport.isContinuous.value ? findings.length : INLINE_ROWS;
  const first = index - (index % rows);
  const stepTo = (finding: Finding | undefined, label: string, icon: "previous" | "next"): JSX.Element => (
    <Button
      look="icon"
      label={label}
      icon={icon}
      disabled={!finding}
      onPress={() => finding && panels.select(finding)}
    />
  );
  return (
    <section id="panel" class="panel findings-panel" aria-label="Layout findings">
      <ul>
        {findings.slice(first, first + rows).map((finding, row) => (
          <FindingRow key={first + row} session={session} finding={finding} isSelected={finding === selected} />
        ))}
      </ul>
      {findings.length > 1 && (
        <div class="stepper">
          {stepTo(findings[index - 1], "Previous finding", "previous")}
          <span>
            {index + 1} of {findings.length}
          </span>
          {stepTo(findings[index + 1], "Next finding", "next")}
        </div>
      )}
    </section>
  );
}

function FindingRow(props: { session: Session; finding: Finding; isSelected: boolean }): JSX.Element {
  const { session, finding, isSelected } = props;
  const { adjustment } = finding;
  return (
    <li class="finding" data-selected={isSelected}>
      {/* The document's own words stay out of the button, so that they cannot pose as a control. */}
      <button
        type="button"
        class="finding-title"
        aria-expanded={isSelected}
        onClick={() => session.panels.select(finding)}
      >
        <Icon name={finding.severity} />
        <span class="unseen">{finding.severity}: </span>
        <strong>{TITLES[finding.kind]}</strong>{" "}
        <span class="finding-place">
          {finding.count ? `${finding.count}× from page` : "page"} {finding.page}
        </span>
      </button>
      {isSelected && (
        <div class="finding-detail">
          <p title={finding.message}>{finding.message}</p>
          {adjustment && !session.panels.isFinal.value && (
            <Button
              look="outlined"
              label={adjustment.label}
              disabled={session.adjuster.isBusy.value || session.revisions.isEarlier.value}
              onPress={() => session.adjuster.apply(adjustment.format)}
            />
          )}
        </div>
      )}
    </li>
  );
}
