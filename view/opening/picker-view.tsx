import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { fileSize, plural } from "../../shared/wording.ts";
import { Button } from "../components/button.tsx";
import { Icon, type IconName } from "../components/icon.tsx";
import { localeOf } from "../data/decimals.ts";
import type { Choices, Picker } from "./picker.ts";
import "./opening.css";

const FOLDER = { path: "M2.5 4.5h5l2 2h8v9h-15z" };
const UPLOAD = { path: "M10 13V3.5M6 7l4-4 4 4M4 16.5h12" };
const ROW_HEIGHT = 48;
/** The heading, the filter and the pager. */
const FRAME_HEIGHT = 170;

interface Row {
  icon: IconName;
  name: string;
  detail: string;
  open(): void;
}

function rowsOf({ documents, files }: Choices, picker: Picker): Row[] {
  const dates = new Intl.DateTimeFormat(localeOf(picker.host.display.value.locale), { dateStyle: "medium" });
  const recent = documents.map((choice): Row => {
    const length = choice.page_count > 0 ? ` · ${plural(choice.page_count, "page")}` : "";
    const detail = `Changed ${dates.format(new Date(choice.updated_at))}${length}`;
    return { icon: "clock", name: choice.filename, detail, open: () => picker.choose(choice) };
  });
  const underRoots = files.map(({ path, size_bytes: size }): Row => {
    const [name = path, folder] = path.split(/[/\\]/).reverse();
    const detail = folder ? `In ${folder} · ${fileSize(size)}` : fileSize(size);
    return { icon: FOLDER, name, detail, open: () => void picker.openPath(path, name) };
  });
  return [...recent, ...underRoots];
}

/** Inline the rows come in pages, so that nothing scrolls inside the chat. */
function ChoiceList({ picker, choices }: { picker: Picker; choices: Choices }): JSX.Element {
  const { fullscreen, inlineHeight } = picker.host.display.value;
  const rows = rowsOf(choices, picker);
  const perPage = fullscreen ? rows.length : Math.floor((inlineHeight - FRAME_HEIGHT) / ROW_HEIGHT);
  const [place, setPlace] = useState({ choices, first: 0 });
  const first = place.choices === choices && !fullscreen ? place.first : 0;
  const end = Math.min(first + perPage, rows.length);
  const turnTo = (row: number) => () => setPlace({ choices, first: Math.max(0, row) });
  if (rows.length === 0) {
    return (
      <p class="picker-empty">{picker.query.value ? "No PDF has that name." : "Drop a PDF here, or choose a file."}</p>
    );
  }
  return (
    <>
      <ul class="picker-list" aria-label="Recent documents and files">
        {rows.slice(first, end).map(({ icon, name, detail, open }, index) => (
          <li key={first + index}>
            <button type="button" title={name} onClick={open}>
              <Icon name={icon} />
              <bdi>{name}</bdi>
              <small>{detail}</small>
            </button>
          </li>
        ))}
      </ul>
      {end - first < rows.length && (
        <div class="picker-pager">
          <Button
            look="icon"
            icon="previous"
            label="Previous"
            disabled={first === 0}
            onPress={turnTo(first - perPage)}
          />
          {`${first + 1}–${end} of ${rows.length}`}
          <Button look="icon" icon="next" label="Next" disabled={end === rows.length} onPress={turnTo(end)} />
        </div>
      )}
    </>
  );
}

/** A file dropped anywhere on the view is opened. Returns whether one is being held over it. */
function useDrop(picker: Picker): boolean {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setIsOver(event.type === "dragover");
      const [file] = event.dataTransfer.files;
      if (file && event.type === "drop") void picker.upload(file);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, stop);
    return () => stop.abort();
  }, [picker]);
  return isOver;
}

export function PickerView({ picker }: { picker: Picker }): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const isOver = useDrop(picker);
  const [task, choices] = [picker.task.value, picker.choices.value];
  useEffect(() => void picker.list(), [picker]);
  const onFile = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const file = input.files?.[0];
    if (file) void picker.upload(file);
    input.value = "";
  };
  return (
    <div class="picker" data-dropping={isOver || undefined}>
      <div class="opening-row">
        <h1>Open a PDF</h1>
        <Button look="primary" icon={UPLOAD} label="Choose a file" onPress={() => chooser.current?.click()} />
        <input ref={chooser} type="file" accept=".pdf,application/pdf" hidden onChange={onFile} />
      </div>
      <p class="opening-problem" role="alert">
        {picker.problem}
      </p>
      {task ? (
        <div class="picker-task">
          <p>{task.label}</p>
          <progress key={task.progress === undefined} aria-label={task.label} value={task.progress} />
          <Button look="outlined" label="Cancel" onPress={() => picker.cancel()} />
        </div>
      ) : (
        <>
          <input
            class="opening-input"
            type="search"
            maxLength={200}
            placeholder="Find by name"
            aria-label="Find by name"
            value={picker.query.value}
            onInput={(event) => picker.filter(event.currentTarget.value)}
          />
          {choices && <ChoiceList picker={picker} choices={choices} />}
        </>
      )}
    </div>
  );
}
