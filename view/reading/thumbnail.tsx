import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { copyOf } from "../pdf/pictures.ts";
import type { Session } from "../state/session.ts";

/** A small picture of a page, as large as fits its parent. It is drawn while it is mounted. */
export function Thumbnail(props: { session: Session; page: number; turns?: number }): JSX.Element {
  const { session, page, turns = 0 } = props;
  const { thumbnails } = session.reading;
  useLayoutEffect(() => thumbnails.want(page), [thumbnails, page]);
  const { width, height } = session.viewport.pageSizes.value[page - 1] ?? { width: 1, height: 1 };
  const picture = thumbnails.pictures.value.get(page);
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(...(picture ? [copyOf(picture)] : [])), [picture]);
  return (
    <span class="thumbnail" data-sideways={turns % 2 === 1}>
      <span ref={holder} style={{ "--ratio": width / height, rotate: `${turns * 90}deg` }} />
    </span>
  );
}
