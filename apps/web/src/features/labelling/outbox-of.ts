import type { Me } from "@stepmark/core";
import { ApiError, call } from "../../lib/api.ts";
import { queryClient } from "../../lib/queries.ts";
import { OUTBOX, Outbox } from "./outbox.ts";
import { PersonStore } from "./person-store.ts";

const outboxes = new Map<string, Outbox>();

/** Gives up on a request that hangs, so that it does not keep one of the browser's few connections. */
export function requestTimeout(): { signal: AbortSignal } {
  return { signal: AbortSignal.timeout(15_000) };
}

/** A person's outbox. It outlives the labelling screen, and goes on sending while they read other pages. */
export function outboxOf(person: string): Outbox {
  const known = outboxes.get(person);
  if (known) return known;
  const outbox = new Outbox(new PersonStore(person), async ({ id, submission }) => {
    if (queryClient.getQueryData<Me>(["GET /me", {}])?.name !== person) {
      throw new ApiError(401, "someone-else", "Someone else is signed in.");
    }
    return call("PUT /assignments/{id}/annotation", { id, body: submission }, requestTimeout());
  });
  // Send what other tabs queue too, in case they are closed before it is delivered.
  outbox.store.watch((name) => name.startsWith(OUTBOX) && setTimeout(() => outbox.flush(), 3000));
  outboxes.set(person, outbox);
  return outbox;
}
