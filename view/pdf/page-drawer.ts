import { invalid } from "../../shared/errors.ts";
import type { Box } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";
import type { DocumentTools } from "../host/document-tools.ts";
import { fetchPictures, isHeavy, MAX_PAGES, MAX_WIDTH, MIN_WIDTH } from "./pictures.ts";
import { withTiles } from "./tiles.ts";

/** A picture may be stretched this much before it looks soft. */
const STRETCH = 1.1;

/** A page at the size at which it is to be drawn. */
export interface Sheet {
  page: number;
  size: Size;
  pixelWidth: number;
}

/** Has the server draw the pages of one revision. */
export class PageDrawer {
  readonly #tools: DocumentTools;
  readonly #revision: number;

  constructor(tools: DocumentTools, revision: number) {
    this.#tools = tools;
    this.#revision = revision;
  }

  /** Whether each of the first few pages is heavy. */
  async weigh(pages: readonly number[]): Promise<[number, boolean][]> {
    const request = { revision: this.#revision, pages, pixelWidth: MIN_WIDTH, only_heavy: true };
    // If the server cannot say, it cannot draw them either.
    const drawn = await fetchPictures(this.#tools, request).catch(() => undefined);
    return pages.slice(0, MAX_PAGES).map((page) => {
      const picture = drawn?.images.get(page);
      return [page, picture !== undefined && isHeavy(picture)];
    });
  }

  async picture(page: number, pixelWidth: number, region?: Box): Promise<HTMLCanvasElement> {
    const request = { revision: this.#revision, pages: [page], pixelWidth, region };
    const picture = (await fetchPictures(this.#tools, request)).images.get(page);
    if (!picture) throw new Error(`No picture of page ${page} came`);
    return picture;
  }

  /** The page as sharp as the sheet asks, from the picture in hand if that will do. */
  async sharp(sheet: Sheet, inHand?: HTMLCanvasElement): Promise<{ picture: HTMLCanvasElement; image: HTMLElement }> {
    const { page, pixelWidth } = sheet;
    const willDo = inHand && inHand.width * STRETCH >= Math.min(pixelWidth, MAX_WIDTH);
    const picture = willDo ? inHand : await this.picture(page, pixelWidth);
    if (picture.hasAttribute("data-damaged")) throw invalid(`Page ${page} is damaged in the file.`);
    if (picture.width * STRETCH >= pixelWidth) return { picture, image: picture };
    return { picture, image: withTiles(picture, sheet, (region, width) => this.picture(page, width, region)) };
  }
}
