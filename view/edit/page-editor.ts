import type { Session } from "../state/session.ts";

export class PageEditor {
  readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  toggle(): void {
    this.session.panels.toggle("edit");
  }
}
