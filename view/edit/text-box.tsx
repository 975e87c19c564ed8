import type { JSX, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../../shared/paper.ts";
import type { Annotator } from "./annotator.ts";
import { keptOn, placeAt } from "./geometry.ts";

/** In pixels, so that a note can be read at any zoom. */
const NOTE_SIZE = { width: 220, height: 96 };
const MAX_LENGTH = 10_000;

/** Where the text of a note or a text annotation is typed, in its place on the page. */
export function TextBox(props: { annotator: Annotator; pageSize: Size; scale: number }): JSX.Element | null {
  const { annotator, pageSize, scale } = props;
  const input = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    // Its page has left the screen.
    return () => {
      if (annotator.draft.peek()?.typing === typing) annotator.finish();
    };
  }, []);
  const { typing, operation } = annotator.draft.value ?? {};
  if (!typing || !operation || !("text" in operation)) return null;
  const { isNote, color } = typing;
  const box = isNote
    ? keptOn(pageSize, { ...typing.box, width: NOTE_SIZE.width / scale, height: NOTE_SIZE.height / scale })
    : ("box" in operation && operation.box) || typing.box;
  const fontSize = ("font_size" in operation && operation.font_size) || annotator.fontSize.value;
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLTextAreaElement>): void => {
    event.stopPropagation();
    const ends = event.key === "Escape" || (event.key === "Enter" && (event.ctrlKey || event.metaKey));
    if (ends && !event.isComposing) event.currentTarget.closest<HTMLElement>(".pages")?.focus({ preventScroll: true });
  };
  return (
    <textarea
      ref={input}
      class="placed text-box"
      style={{ ...placeAt(box), "--size": fontSize, color: isNote ? undefined : color }}
      aria-label={isNote ? "Note" : "Text"}
      placeholder={isNote ? "Write a note" : "Type here"}
      dir="auto"
      maxLength={MAX_LENGTH}
      value={operation.text}
      data-note={isNote || undefined}
      data-takes-escape
      onInput={({ currentTarget: { value, scrollHeight, clientHeight } }) =>
        annotator.type(value, scrollHeight > clientHeight ? Math.ceil(scrollHeight / scale) + 2 : 0)
      }
      onKeyDown={onKeyDown}
      onBlur={() => annotator.finish()}
    />
  );
}
