import type { JSX } from "preact";
import type { Session } from "../state/session.ts";

export function EditPanel(_props: { session: Session }): JSX.Element | null {
  return null;
}
