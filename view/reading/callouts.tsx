import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../components/button.tsx";
import type { Session } from "../state/session.ts";
import { DEFAULT_QUESTION, MAX_QUESTION } from "./context.ts";
import { Floating } from "./floating.tsx";
import type { Spot } from "./spots.ts";
import { focusPages } from "./text-geometry.ts";
import "./reading.css";

/** What floats over the pages. */
export function Callouts({ session }: { session: Session }): JSX.Element {
  return (
    <>
      <WayBack session={session} />
      <SelectionActions session={session} />
      <SpotCard session={session} />
    </>
  );
}

function WayBack({ session: { reading } }: { session: Session }): JSX.Element | null {
  const { links } = reading;
  const last = links.waysBack.value.at(-1);
  if (!last) return null;
  const forget = (): void => {
    links.waysBack.value = [];
    focusPages();
  };
  return (
    <div class="floating way-back">
      <Button label={`Back to page ${reading.labelOf(last.page)}`} icon="undo" onPress={() => links.goBack()} />
      <Button look="icon" label="Stay here" icon="close" onPress={forget} />
    </div>
  );
}

function SelectionActions({ session }: { session: Session }): JSX.Element | null {
  const { viewport, reading, panels, host } = session;
  const visible = viewport.visible.value;
  const parts = session.selection.value?.parts ?? [];
  // A question that is being written stays when its passage scrolls away.
  const part =
    parts.findLast(({ page }) => visible.includes(page)) ?? (reading.isAsking.value ? parts.at(-1) : undefined);
  const box = part?.boxes.at(-1);
  const canMark = !panels.isFinal.value && !session.revisions.isEarlier.value;
  if (!part || !box || panels.open.value === "edit" || !(host.chat || canMark)) return null;
  const ask = (): void => {
    reading.isAsking.value = true;
  };
  return (
    <Floating viewport={viewport} page={part.page} box={box} class="selection-actions">
      {reading.isAsking.value ? (
        <Question session={session} />
      ) : (
        <>
          {host.chat && <Button label="Ask about this" icon="ask" onPress={ask} />}
          {canMark && (
            <Button label="Highlight" icon="marker" onPress={() => session.editor.markSelection("highlight")} />
          )}
        </>
      )}
    </Floating>
  );
}

function Question({ session }: { session: Session }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus({ preventScroll: true }), []);
  const send = (): void => void session.askAboutSelection(field.current?.value ?? "");
  return (
    <>
      <input
        ref={field}
        aria-label="Your question"
        placeholder={DEFAULT_QUESTION}
        enterKeyHint="send"
        dir="auto"
        maxLength={MAX_QUESTION}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && send()}
      />
      <Button look="primary" label="Send" busy={session.handovers.question.value} onPress={send} />
    </>
  );
}

function SpotCard({ session: { reading, viewport } }: { session: Session }): JSX.Element | null {
  const { links } = reading;
  if (!links.card.value) return null;
  const { spot, isPinned } = links.card.value;
  const close = (): void => {
    links.card.value = undefined;
    focusPages();
  };
  return (
    <Floating viewport={viewport} page={spot.page} box={spot.box} class={isPinned ? "card pinned" : "card"}>
      <div class="card-text" tabIndex={isPinned && viewport.isContinuous.value ? 0 : undefined}>
        <SpotText spot={spot} />
      </div>
      {isPinned && <Button look="icon" label="Close" icon="close" onPress={close} />}
      {isPinned && !("comments" in spot) && (
        <Button
          look="outlined"
          label={"target" in spot ? "Open link" : "Save"}
          onPress={() => links.press(spot, true)}
        />
      )}
    </Floating>
  );
}

function SpotText({ spot }: { spot: Spot }): JSX.Element | null {
  if ("target" in spot) {
    if (!("url" in spot.target)) return null;
    const { url } = spot.target;
    // The host stands apart, so that "https://bank.example@other.example" is seen for what it is.
    return <Passage heading={new URL(url).host} text={url} />;
  }
  if ("attachment" in spot) return <Passage heading={spot.attachment.name} text={spot.attachment.description} />;
  return (
    <>
      {spot.comments.map(({ author, text }, index) => (
        <Passage key={index} heading={author} text={text} />
      ))}
    </>
  );
}

function Passage({ heading, text }: { heading: string; text: string }): JSX.Element {
  return (
    <p dir="auto">
      {heading && <strong>{heading}</strong>}
      {text.replace(/\r\n?/g, "\n")}
    </p>
  );
}
