import type { JSX } from "preact";

const PATHS = {
  adjust: "M3 6h7m4 0h3M3 14h3m4 0h7M10 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M6 14a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  edit: "M3.5 16.5l.75-3.75 9-9a2.1 2.1 0 0 1 3 3l-9 9zM11.75 5.25l3 3",
  lock: "M4.5 9h11v7.5h-11zM7 9V6.5a3 3 0 0 1 6 0V9",
  download: "M10 3v9.5M6 9l4 4 4-4M4 16.5h12",
  code: "M6.5 6.5 3 10l3.5 3.5M13.5 6.5 17 10l-3.5 3.5M11.25 4.5l-2.5 11",
  expand: "M12 3.5h4.5V8M16.5 3.5 11.5 8.5M8 16.5H3.5V12M3.5 16.5l5-5",
  collapse: "M16 8.5h-4.5V4M11.5 8.5l5-5M4 11.5h4.5V16M8.5 11.5l-5 5",
  previous: "M12 5l-5 5 5 5",
  next: "M8 5l5 5-5 5",
  up: "M5 12l5-5 5 5",
  down: "M5 8l5 5 5-5",
  search: "M3.5 9a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0M13 13l3.5 3.5",
  sidebar: "M3 4h14v12H3zM8 4v12",
  view: "M2 10c2-3.5 4.7-5.25 8-5.25S16 6.5 18 10c-2 3.5-4.7 5.25-8 5.25S4 13.5 2 10M7.75 10a2.25 2.25 0 1 0 4.5 0 2.25 2.25 0 1 0-4.5 0",
  "fit-width": "M2.5 4.5v11M17.5 4.5v11M5.5 10h9M7.5 8l-2 2 2 2M12.5 8l2 2-2 2",
  "fit-page": "M3 6.5V3h3.5M13.5 3H17v3.5M17 13.5V17h-3.5M6.5 17H3v-3.5M7.5 6.5h5v7h-5z",
  rotate: "M16 11a6 6 0 1 1-1.5-5L16.5 8M16.5 3.5V8H12",
  ask: "M3.5 4h13v9.5H9L5.5 16.5v-3h-2z",
  marker: "M12.5 3l4 4-6.5 6.5-4-4zM6 9.5 4.5 13 6.5 15l3.5-1.5M3 17.5h14",
  plus: "M5 10h10M10 5v10",
  minus: "M5 10h10",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  portrait: "M5.5 3.5h9v13h-9z",
  landscape: "M3.5 5.5h13v9h-13z",
  document: "M5 2.5h6.5L15.5 6.5v11H5zM11.5 2.5v4h4",
  error: "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M10 6.25v4.25M10 13.5v.01",
  warning: "M10 3 2.5 16.25h15zM10 8.25v3.25M10 13.9v.01",
  info: "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M10 9.5v4.25M10 6.5v.01",
  clock: "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M10 6v4l2.5 2",
  bin: "M3.5 5.5h13M8 5.5v-2h4v2M5 5.5l.75 11h8.5l.75-11",
} as const;

/** One of the common icons, or a path on the same 20 × 20 grid. */
export type IconName = keyof typeof PATHS | { path: string };

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={typeof name === "string" ? `icon icon-${name}` : "icon"} viewBox="0 0 20 20" aria-hidden="true">
      <path d={typeof name === "string" ? PATHS[name] : name.path} />
    </svg>
  );
}
