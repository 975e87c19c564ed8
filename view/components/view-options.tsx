import type { JSX } from "preact";
import type { Session } from "../state/session.ts";
import { type Fit, MAX_ZOOM, MIN_ZOOM } from "../state/viewport.ts";
import { Button } from "./button.tsx";

/** Zoom, fit and rotation: in the footer, or above it behind one button where that is narrow. */
export function ViewOptions({ session: { viewport, reading } }: { session: Session }): JSX.Element {
  const zoom = viewport.zoom.value;
  const percent = `${Math.round(zoom * 100)}%`;
  const isOpen = reading.showsViewOptions.value;
  const fitButton = (fit: Fit): JSX.Element => (
    <Button
      look="icon"
      label={`Fit ${fit}`}
      icon={`fit-${fit}`}
      aria-pressed={viewport.fit.value === fit}
      onPress={() => viewport.fitTo(fit)}
    />
  );
  return (
    <div class="view-options">
      <Button
        id="view-toggle"
        look="icon"
        label="View options"
        icon="view"
        aria-expanded={isOpen}
        onPress={() => {
          reading.showsViewOptions.value = !isOpen;
          reading.makeRoom();
        }}
      />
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
          aria-label={`${percent}, automatic zoom`}
          title="Automatic zoom"
          onPress={() => viewport.setZoom(undefined)}
        />
        <Button
          look="icon"
          label="Zoom in"
          icon="plus"
          disabled={zoom >= MAX_ZOOM}
          onPress={() => viewport.stepZoom(1)}
        />
        {fitButton("width")}
        {fitButton("page")}
        <Button look="icon" label="Turn the view" icon="rotate" onPress={() => viewport.rotate(1)} />
      </div>
    </div>
  );
}
