/** A failure that the user can fix. Its message gives the cause and the remedy, and is safe to show. */
export class UserError extends Error {
  readonly code: string;
  /** The HTTP status that fits. */
  readonly status: number;

  constructor(code: string, message: string, status = 400) {
    super(message);
    this.name = "UserError";
    this.code = code;
    this.status = status;
  }
}
