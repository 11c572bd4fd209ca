import { isDeepStrictEqual } from "node:util";
import { type Json, UserError } from "@stepmark/core";

/**
 * Refuses a write that was made from a stale view. `basedOn` is what the sender saw, and a script that sends none
 * is not checked. The refusal carries `current`, which the sender gives as `basedOn` to overwrite on purpose.
 */
export function assertNotStale(basedOn: unknown, current: Json, message: string): void {
  if (basedOn === undefined || isDeepStrictEqual(basedOn, current)) return;
  throw Object.assign(new UserError("stale", message, 409), { current });
}
