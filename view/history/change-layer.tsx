import type { JSX } from "preact";
import { boxStyle, type PageBox } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";
import { SIGNS } from "./change-list.tsx";

/** The marks of a comparison, and the outline of the assistant's last edit. */
export function ChangeLayer({ session, box: { page, scale } }: { session: Session; box: PageBox }): JSX.Element {
  const { history, painter } = session;
  const outlined = history.follower.outlined.value;
  const compared = history.compared.value;
  // A page shows its old revision until the new one is drawn, and the marks must fit what it shows.
  const revision = compared && painter.surfaces.value.get(page)?.edition.revision;
  const side = (["after", "before"] as const).find((name) => compared?.[name] === revision);
  return (
    <div class="change-layer" data-side={side} aria-hidden="true">
      {side &&
        compared?.result?.differences.flatMap(({ subject, change, [side]: { marks } }, index) =>
          marks
            .filter((mark) => mark.page === page)
            .map(({ box }, order) => (
              <div
                key={`${index} ${order}`}
                class="change-mark"
                data-subject={box.width === 0 ? "gap" : subject}
                data-change={change}
                data-sign={order === 0 ? SIGNS[change] : undefined}
                data-picked={index === history.picked.value}
                style={{ ...boxStyle(box, scale), "--to-margin": `${(4 - box.x) * scale}px` }}
              />
            )),
        )}
      {outlined?.page === page && (
        <div class="edit-outline" style={outlined.box ? boxStyle(outlined.box, scale) : { inset: "6px" }} />
      )}
    </div>
  );
}
