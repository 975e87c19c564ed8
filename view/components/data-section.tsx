import type { ComponentChildren, JSX } from "preact";
import { type Cell, type Heading, pagesOf, type Section } from "../data/layout.ts";
import { type Place, trailOf } from "../data/places.ts";
import type { Session } from "../state/session.ts";
import { Button } from "./button.tsx";
import { DataField, DataProblem } from "./data-field.tsx";

/** A list of more items than this can be searched. */
const SEARCH_FROM = 5;

interface SectionProps {
  session: Session;
  section: Section;
  rowsPerPage: number;
  /** Goes before the title. */
  lead?: ComponentChildren;
}

export function DataSection({ session, section, rowsPerPage, lead }: SectionProps): JSX.Element {
  const { form } = session;
  const { heading } = section;
  const { key, label, schema } = heading.place;
  const pages = pagesOf(section, form.editor.edits.value, rowsPerPage);
  const anchor = form.anchors.value.get(key);
  const index = Math.max(
    0,
    pages.findIndex((cells) => cells.some((cell) => cell.key === anchor)),
  );
  const count = schema.type === "array" ? (section.tree?.children.size ?? 0) : 0;
  const search = form.searches.value.get(key) ?? "";
  const turnTo = (page: Cell[] | undefined, name: string, icon: "previous" | "next"): JSX.Element => (
    <Button
      look="icon"
      label={name}
      icon={icon}
      disabled={!page}
      onPress={() => form.anchor(key, page?.[0]?.key ?? "")}
    />
  );
  return (
    <fieldset class="data-section" aria-label={label}>
      <div class="section-head">
        {lead}
        <h2 data-cell={heading.key} tabIndex={-1}>
          {label} {count > 0 && <small>{count}</small>}
        </h2>
        {(count > SEARCH_FROM || search) && (
          <input
            type="search"
            aria-label="Find by text or number"
            placeholder="Find"
            value={search}
            onInput={(event) => form.search(heading.place, event.currentTarget.value)}
          />
        )}
        <HeadingActions session={session} heading={heading} />
      </div>
      <div class="section-body">
        {byGroup(pages[index] ?? []).map(({ group, cells }) => (
          <fieldset
            key={group.key}
            class="cells"
            role={group.key === key ? "none" : undefined}
            aria-label={group.key === key ? undefined : group.label}
          >
            {cells.map((cell) => (
              <DataCell key={cell.key} session={session} cell={cell} />
            ))}
          </fieldset>
        ))}
        {search && pages.length === 0 && <p role="status">Nothing matches.</p>}
      </div>
      {pages.length > 1 && (
        <div class="stepper">
          {turnTo(pages[index - 1], "Earlier fields", "previous")}
          <span aria-live="polite">
            {index + 1} of {pages.length}
          </span>
          {turnTo(pages[index + 1], "Later fields", "next")}
        </div>
      )}
    </fieldset>
  );
}

function byGroup(cells: readonly Cell[]): { group: Place; cells: Cell[] }[] {
  const groups = new Map<string, { group: Place; cells: Cell[] }>();
  for (const cell of cells) {
    const { group } = cell;
    if (!groups.get(group.key)?.cells.push(cell)) groups.set(group.key, { group, cells: [cell] });
  }
  return [...groups.values()];
}

function DataCell({ session, cell }: { session: Session; cell: Cell }): JSX.Element {
  if (cell.type === "field") return <DataField session={session} field={cell} />;
  if (cell.type === "problem") return <DataProblem session={session} edit={cell.edit} />;
  const { place } = cell;
  if (cell.type === "link") {
    const open = (event: Event): void => {
      event.preventDefault();
      session.form.open(place.key);
    };
    return (
      <a class="cell section-link" href={`#${encodeURIComponent(place.key)}`} data-cell={cell.key} onClick={open}>
        <strong>{place.label}</strong> <bdi>{cell.hint}</bdi>
      </a>
    );
  }
  return (
    <div class="cell group-head">
      <h3 data-cell={cell.key} tabIndex={-1}>
        {trailOf(place)
          .slice(1)
          .map((step) => step.label)
          .join(" › ")}
        {cell.isNew && <small> · fill in to add it</small>}
      </h3>
      <HeadingActions session={session} heading={cell} />
    </div>
  );
}

/** A template's words stay out of the buttons' names, so that they cannot pose as a control; the group gives them. */
function HeadingActions({ session: { form }, heading }: { session: Session; heading: Heading }): JSX.Element {
  const { place, hiddenCount, exists } = heading;
  // A group with required fields cannot be emptied one field at a time.
  const isRemovable = place.isItem || (exists && !place.isRequired && Boolean(place.schema.required?.length));
  return (
    <>
      {hiddenCount > 0 && <Button class="quiet" label="More fields" onPress={() => form.showAllFields(place)} />}
      {place.schema.type === "array" && (
        <Button label="Add" aria-label="Add item" icon="plus" onPress={() => form.addItem(place)} />
      )}
      {isRemovable && <Button class="quiet" look="icon" label="Remove" icon="bin" onPress={() => form.remove(place)} />}
    </>
  );
}
