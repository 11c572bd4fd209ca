import type { CallFailure } from "@stepmark/core";

/** One call gave nothing usable. A fault that would spoil every call is a `UserError` instead. */
export class CallFailed extends Error {
  readonly kind: CallFailure;
  /** How long the server asked us to wait before retrying. */
  readonly retryAfterMs: number | null;
  /** For a rejected request: the field at fault, or else words that may name it. */
  about = "";

  constructor(kind: CallFailure, message: string, retryAfterMs: number | null = null) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}
