/** A fault in how the store is set up, or in an archive. Its message is for the operator, and holds no secret. */
export class StoreError extends Error {
  override name = "StoreError";
}

/** The database or the bucket did not serve a request. The cause is for the log. */
export class StoreUnavailable extends Error {
  override name = "StoreUnavailable";
  readonly part: "database" | "bucket";

  constructor(part: "database" | "bucket", cause: unknown) {
    const { message, code } = cause as NodeJS.ErrnoException;
    super(message || code, { cause });
    this.part = part;
  }
}
