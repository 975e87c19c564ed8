import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { plural } from "../../shared/wording.ts";
import { Button } from "../components/button.tsx";
import { NumberInput } from "../components/fields.tsx";
import { Thumbnail } from "../reading/thumbnail.tsx";
import type { Session } from "../state/session.ts";
import { FileButton } from "./controls.tsx";
import "./pages-tab.css";

const ICONS = {
  left: { path: "M3.5 4v4h4M3.9 8A6.4 6.4 0 1 1 4 12.5" },
  right: { path: "M16.5 4v4h-4M16.1 8A6.4 6.4 0 1 0 16 12.5" },
  earlier: { path: "M16 10H4m4.5-4.5L4 10l4.5 4.5" },
  later: { path: "M4 10h12m-4.5-4.5L16 10l-4.5 4.5" },
  extract: { path: "M14 6V3H4v14h10v-3M9 10h9m-2.5-2.5L18 10l-2.5 2.5" },
};
const COLUMNS = 4;
/** In pixels: a row of the grid, and all else that is above and below it. */
const ROW_HEIGHT = 108;
const OTHER_HEIGHT = 262;

export function PagesTab({ session }: { session: Session }): JSX.Element {
  const { arranger } = session.editor;
  const pages = arranger.pages.value;
  const [first = 1] = pages;
  const count = arranger.all.value.length;
  const isWaiting = arranger.isCounting.value;
  const isEveryPage = pages.length === count;
  const lastStart = count - pages.length + 1;
  const action = (label: string, icon: { path: string } | "bin", act: () => void, isOff = false): JSX.Element => (
    <Button look="icon" label={label} icon={icon} disabled={isWaiting || isOff} onPress={act} />
  );
  return (
    <>
      <fieldset class="tool-grid" aria-label={pages.length > 1 ? plural(pages.length, "page") : `Change page ${first}`}>
        {action("Rotate left", ICONS.left, () => arranger.rotate(-90))}
        {action("Rotate right", ICONS.right, () => arranger.rotate(90))}
        {action("Move earlier", ICONS.earlier, () => arranger.moveTo(first - 1), pages.at(-1) === pages.length)}
        <span class="move-to" title="Move to page">
          <NumberInput
            label="Move to page"
            value={first}
            min={1}
            max={lastStart}
            onValue={(to) => arranger.moveTo(to)}
          />
        </span>
        {action("Move later", ICONS.later, () => arranger.moveTo(first + 1), first >= lastStart)}
        {action("Extract: keep only these pages", ICONS.extract, () => arranger.cut("extract_pages"), isEveryPage)}
        {action("Delete pages", "bin", () => arranger.cut("delete_pages"), isEveryPage)}
      </fieldset>
      <PageGrid session={session} />
    </>
  );
}

/** As many pages as fit, so that it never scrolls and a long document costs no more than a short one. */
function PageGrid({ session }: { session: Session }): JSX.Element {
  const { viewport, editor } = session;
  const { arranger } = editor;
  const all = arranger.all.value;
  const ticked = arranger.ticked.value;
  const current = viewport.page.value;
  void viewport.pane.value;
  const rows = innerWidth < 600 ? 1 : Math.max(1, Math.floor((innerHeight - OTHER_HEIGHT) / ROW_HEIGHT));
  const size = rows * COLUMNS;
  const anchor = useSignal(current);
  useLayoutEffect(() => {
    anchor.value = current;
  }, [anchor, current]);
  const start = Math.floor((Math.min(anchor.value, all.length) - 1) / size) * size;
  const turn = (by: number) => (): void => {
    anchor.value = start + 1 + by * size;
  };
  const tickAll = (): void => {
    arranger.ticked.value = ticked.length > 0 ? [] : all;
  };
  return (
    <>
      <fieldset class="page-grid" aria-label="Pages to change">
        {all.slice(start, start + size).map((page) => (
          <label key={page} data-current={(ticked.length === 0 && page === current) || undefined}>
            <input
              type="checkbox"
              aria-label={`Page ${page}`}
              checked={ticked.includes(page)}
              onClick={(event) => arranger.tick(page, event.currentTarget.checked, event.shiftKey)}
            />
            <div class="page-picture">
              <Thumbnail session={session} page={page} />
            </div>
            <span>{page}</span>
          </label>
        ))}
      </fieldset>
      <div class="edit-row page-row">
        <Button label={ticked.length > 0 ? `Clear (${ticked.length})` : "Select all"} onPress={tickAll} />
        {all.length > size && (
          <>
            <Button look="icon" label="Earlier pages" icon="previous" disabled={start === 0} onPress={turn(-1)} />
            <Button
              look="icon"
              label="Later pages"
              icon="next"
              disabled={start + size >= all.length}
              onPress={turn(1)}
            />
          </>
        )}
        <FileButton
          label="Add a PDF"
          icon="plus"
          accept="application/pdf,.pdf"
          disabled={arranger.isCounting.value}
          onFile={(file) => arranger.append(file)}
        />
      </div>
    </>
  );
}
