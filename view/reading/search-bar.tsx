import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../components/button.tsx";
import { Icon } from "../components/icon.tsx";
import type { Session } from "../state/session.ts";
import { closeSearch } from "./keys.ts";
import type { Search } from "./search.ts";

function describeProgress({ words, matches, current, progress }: Search): string {
  if (!words.value) return "";
  if (current.value) {
    const more = progress.value === "done" ? "" : "+";
    return `${matches.value.indexOf(current.value) + 1} of ${matches.value.length}${more}`;
  }
  return { running: "Searching…", failed: "Failed", done: "No results", capped: "" }[progress.value];
}

export function SearchBar({ session }: { session: Session }): JSX.Element {
  const { search } = session.reading;
  const field = useRef<HTMLInputElement>(null);
  const summons = search.summons.value;
  useLayoutEffect(() => {
    if (summons === 0) return;
    field.current?.focus();
    field.current?.select();
  }, [summons]);
  const hasNone = search.matches.value.length === 0;
  return (
    <search class="search-bar">
      <label class="search-field">
        <Icon name="search" />
        <input
          ref={field}
          type="search"
          aria-label="Search the document"
          placeholder="Search"
          enterKeyHint="search"
          dir="auto"
          maxLength={200}
          value={search.query.value}
          onInput={(event) => {
            search.query.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && search.step(event.shiftKey ? -1 : 1)}
        />
        <span class="search-count" aria-live="polite" aria-busy={search.progress.value === "running"}>
          {describeProgress(search)}
        </span>
      </label>
      <Button look="icon" label="Previous match" icon="up" disabled={hasNone} onPress={() => search.step(-1)} />
      <Button look="icon" label="Next match" icon="down" disabled={hasNone} onPress={() => search.step(1)} />
      <Button look="icon" label="Close search" icon="close" onPress={() => closeSearch(session)} />
    </search>
  );
}
