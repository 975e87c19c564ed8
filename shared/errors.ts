const ERROR_CODES = [
  "invalid_input",
  "not_found",
  "conflict",
  "locked",
  "password",
  "signed",
  "unauthorized",
  "forbidden",
  "too_large",
  "busy",
  "timeout",
  "cancelled",
  "browser_unavailable",
  "internal",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** A failure whose message is safe to show: it names the cause and the way out. */
export class GalleyError extends Error {
  readonly code: ErrorCode;

  /** For `busy`: when it is worth trying again. */
  readonly retryAfterSeconds: number | undefined;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & { retryAfterSeconds?: number }) {
    super(message, options);
    this.name = "GalleyError";
    this.code = code;
    this.retryAfterSeconds = options?.retryAfterSeconds;
  }
}

export function invalid(message: string): GalleyError {
  return new GalleyError("invalid_input", message);
}

/** Failed tool results are text only, because older clients reject structured errors. The code ends the text. */
export function errorToText(error: GalleyError): string {
  return `${error.message} [${error.code}]`;
}

export function errorFromText(text: string): GalleyError {
  const code = ERROR_CODES.find((candidate) => text.endsWith(` [${candidate}]`));
  return code ? new GalleyError(code, text.slice(0, -` [${code}]`.length)) : new GalleyError("invalid_input", text);
}
