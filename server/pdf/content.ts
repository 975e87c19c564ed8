// What a printed page holds, as plain values.
import type { Box } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";

export type Rgb = readonly [number, number, number];

export interface Paint {
  colour: Rgb;
  /** From 0 to 1, with the opacity of every group around it. */
  alpha: number;
  /** What is painted later has a higher number. */
  order: number;
  /** The bounds of what clips it, if anything does. */
  clip: Box | undefined;
}

export interface TextStyle extends Paint {
  /** Points, as printed. */
  size: number;
  /** Points for each CSS pixel. */
  zoom: number;
  isUpright: boolean;
}

export interface Word extends TextStyle {
  text: string;
  /** Tight around the ink. */
  box: Box;
  baseline: number;
  run: Run;
}

/** Words that follow each other closely on one line, such as a line of a paragraph or of a table cell. */
export interface Run {
  text: string;
  box: Box;
  words: Word[];
}

export interface Shape extends Paint {
  /** A rectangle fills its whole box, a path only some of it, and a stroke none. */
  kind: "rectangle" | "path" | "stroke" | "image";
  box: Box;
  pixels?: Size;
  /** Tells one image from another of the same size. */
  bytes?: number;
}

export interface PageContent extends Size {
  number: number;
  runs: Run[];
  words: Word[];
  shapes: Shape[];
}

/** Where a linked element starts: its page, and CSS pixels from the corner of that page's content area. */
export interface Anchor {
  page: number;
  x: number;
  y: number;
}
