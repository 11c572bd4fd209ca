import type { Json } from "./json.ts";

/** What is wrong with one field of a request, in words that can stand beside it in a form. */
export interface FieldError {
  /** Its path in the body or the query, such as `names[2]`. */
  field: string;
  message: string;
}

/** A failure that the user can fix. Its message gives the cause and the remedy, and is safe to show. */
export class UserError extends Error {
  readonly code: string;
  /** The HTTP status that fits. */
  readonly status: number;
  fields?: FieldError[];
  /** Where the request rested on something that has changed since: what that is now. */
  current?: Json;

  constructor(code: string, message: string, status = 400) {
    super(message);
    this.name = "UserError";
    this.code = code;
    this.status = status;
  }

  /** Names the field at fault, so that a form shows the message beside it. */
  about(field: string): this {
    this.fields = [{ field, message: this.message }];
    return this;
  }
}
