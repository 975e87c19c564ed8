import type { JSX } from "preact";
import type { PageBox } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";

export function EditLayer(_props: { session: Session; box: PageBox }): JSX.Element | null {
  return null;
}
