import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { fromMm } from "../../shared/lengths.ts";
import { LIMITS } from "../../shared/limits.ts";
import { mapSides, SIDES, type Side, type Size } from "../../shared/paper.ts";
import type { Adjuster } from "../state/adjuster.ts";
import {
  changeToPaper,
  changeToSize,
  isLandscape,
  PAPER_NAMES,
  type PageSetup,
  type Paper,
  paperOf,
  turned,
} from "../state/format-changes.ts";
import type { Session } from "../state/session.ts";
import { Button } from "./button.tsx";
import { Choice, MillimetreField, Slider } from "./fields.tsx";
import { Icon } from "./icon.tsx";

const SIDE_NAMES: Record<Side, string> = { top: "Top", right: "Right", bottom: "Bottom", left: "Left" };
const MAX_SLIDER_MM = 50;
const MIN_SLIDER_PERCENT = 50;

interface ControlProps {
  adjuster: Adjuster;
  setup: PageSetup;
}

/** Where there is no room for every control, "More" swaps the main ones for the fine ones. */
export function AdjustPanel({ session, setup }: { session: Session; setup: PageSetup }): JSX.Element {
  const { adjuster } = session;
  const showsFine = useSignal(false);
  const percent = Math.round(setup.scale * 100);
  return (
    <section id="panel" class="panel adjust-panel" aria-label="Page setup" data-fine={showsFine.value}>
      <MarginControls adjuster={adjuster} setup={setup} />
      <PaperControls adjuster={adjuster} setup={setup} />
      <Slider
        class="fine"
        label="Scale"
        min={Math.min(MIN_SLIDER_PERCENT, percent)}
        max={LIMITS.maxScale * 100}
        value={percent}
        valueText={`${percent}%`}
        adjuster={adjuster}
        onValue={(value) => adjuster.preview({ scale: value / 100 })}
      />
      <div class="panel-actions">
        <UndoButtons adjuster={adjuster} />
        <Button
          class="more"
          label={showsFine.value ? "Back" : "More"}
          icon={showsFine.value ? "previous" : "next"}
          onPress={() => {
            showsFine.value = !showsFine.value;
          }}
        />
        {session.canSaveFormat.value && (
          <Button
            class="save-format"
            look="outlined"
            label="Save to template"
            data-keeps-revision
            busy={session.handovers.template.value}
            onPress={() => void session.saveFormat()}
          />
        )}
      </div>
    </section>
  );
}

export function UndoButtons({ adjuster, onReset }: { adjuster: Adjuster; onReset?: () => void }): JSX.Element {
  const reset = (): void => {
    onReset?.();
    adjuster.reset();
  };
  return (
    <>
      <Button label="Undo" icon="undo" disabled={!adjuster.canUndo.value} onPress={() => adjuster.undo()} />
      <Button label="Reset" disabled={!adjuster.canReset.value} onPress={reset} />
    </>
  );
}

function MarginControls({ adjuster, setup: { margins, size } }: ControlProps): JSX.Element {
  const sides = SIDES.map((side) => Math.round(margins[side]));
  const [least, most] = [Math.min(...sides), Math.max(...sides)];
  const widestThatFits = Math.floor((Math.min(size.width, size.height) - LIMITS.minContentMm) / 2);
  return (
    <div class="control-group">
      <Slider
        class="main"
        label="Margins"
        min={0}
        max={Math.min(MAX_SLIDER_MM, widestThatFits)}
        value={Math.round((least + most) / 2)}
        valueText={least === most ? `${most} mm` : `${least}–${most} mm`}
        adjuster={adjuster}
        onValue={(mm) => adjuster.preview({ margins: mapSides(() => fromMm(mm)) })}
      />
      <div class="field-row fine">
        {SIDES.map((side) => (
          <MillimetreField
            key={side}
            caption={SIDE_NAMES[side]}
            label={`${SIDE_NAMES[side]} margin`}
            min={0}
            max={LIMITS.maxPaperMm}
            value={margins[side]}
            onValue={(mm) => adjuster.preview({ margins: { [side]: fromMm(mm) } })}
          />
        ))}
      </div>
    </div>
  );
}

function PaperControls({ adjuster, setup: { size } }: ControlProps): JSX.Element {
  const isSquare = size.width === size.height;
  const dimension = (name: keyof Size, caption: string): JSX.Element => (
    <MillimetreField
      caption={caption}
      label={caption}
      min={LIMITS.minPaperMm}
      max={LIMITS.maxPaperMm}
      value={size[name]}
      onValue={(mm) => adjuster.preview(changeToSize({ ...size, [name]: mm }))}
    />
  );
  const orientation = (icon: "portrait" | "landscape", label: string): JSX.Element => (
    <Choice
      group="orientation"
      label={label}
      checked={!isSquare && isLandscape(size) === (icon === "landscape")}
      disabled={isSquare}
      onChoose={() => adjuster.apply(changeToSize(turned(size)))}
    >
      <Icon name={icon} />
    </Choice>
  );
  return (
    <div class="control-group">
      <div class="choices main" role="radiogroup" aria-label="Paper">
        {(Object.keys(PAPER_NAMES) as Paper[]).map((paper) => (
          <Choice
            key={paper}
            group="paper"
            label={PAPER_NAMES[paper]}
            checked={paperOf(size) === paper}
            onChoose={() => adjuster.apply(changeToPaper(paper, size))}
          />
        ))}
      </div>
      <div class="field-row fine">
        <div class="choices" role="radiogroup" aria-label="Orientation">
          {orientation("portrait", "Portrait")}
          {orientation("landscape", "Landscape")}
        </div>
        {dimension("width", "Width")}
        {dimension("height", "Height")}
      </div>
    </div>
  );
}
