import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../state/session.ts";

/** A small picture of a page, as large as fits its parent. It is drawn while it is mounted. */
export function Thumbnail(props: { session: Session; page: number; turns?: number }): JSX.Element {
  const { session, page, turns = 0 } = props;
  const { thumbnails } = session.reading;
  useLayoutEffect(() => thumbnails.want(page), [thumbnails, page]);
  const { width, height } = session.viewport.pageSizes.value[page - 1] ?? { width: 1, height: 1 };
  const src = thumbnails.pictures.value.get(page);
  return (
    <span class="thumbnail" data-sideways={turns % 2 === 1}>
      <span style={{ "--ratio": width / height, rotate: `${turns * 90}deg` }}>
        {src && <img src={src} alt="" draggable={false} />}
      </span>
    </span>
  );
}
