import type { Session } from "../state/session.ts";

export class History {
  readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }
}
