import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Session } from "../state/session.ts";

/** Shows the page's label, and takes a label or a number. */
export function PageField({ session: { viewport, reading, notices } }: { session: Session }): JSX.Element {
  const typed = useSignal<string | undefined>(undefined);
  const page = viewport.page.value;
  const label = reading.labelOf(page);
  const finish = (): void => {
    const name = typed.value?.trim();
    typed.value = undefined;
    if (!name) return;
    const named = reading.pageNamed(name);
    if (named === undefined) notices.showBriefly(`There is no page “${name}”.`);
    else viewport.goTo(named);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Enter") finish();
    else if (step || (event.key === "Escape" && typed.value !== undefined)) {
      typed.value = undefined;
      if (step) viewport.goTo(page + step);
    } else return;
    event.preventDefault();
  };
  return (
    <input
      role="spinbutton"
      aria-label="Page number"
      aria-valuenow={page}
      aria-valuemin={1}
      aria-valuemax={Math.max(page, viewport.pageCount.value)}
      aria-valuetext={label}
      enterKeyHint="go"
      autocapitalize="off"
      autocomplete="off"
      maxLength={60}
      style={{ "--letters": label.length }}
      value={typed.value ?? label}
      onInput={(event) => {
        typed.value = event.currentTarget.value;
      }}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={finish}
      onKeyDown={onKeyDown}
    />
  );
}
