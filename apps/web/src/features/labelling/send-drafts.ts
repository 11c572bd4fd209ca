import { call, isStale } from "../../lib/api.ts";
import { DRAFTS, type StoredDraft } from "./open-task.ts";
import { asTransient } from "./outbox.ts";
import type { PersonStore } from "./person-store.ts";

/** Sends the drafts that the server lacks. Gives the words for any work that is then still in this browser alone. */
export async function sendDrafts(store: PersonStore): Promise<{ left: string | null }> {
  const unsent = store.list<StoredDraft>(DRAFTS).filter((draft) => draft.unsent);
  let left = unsent.some(({ correction }) => correction) ? "your open correction" : null;
  for (const draft of unsent.filter(({ correction }) => !correction)) {
    await call("PUT /assignments/{id}/draft", { id: draft.id, body: draft }).catch((error) => {
      if (isStale(error)) left = "the ratings that only this browser has";
      // Any other refusal means that the task is no longer this person's.
      if (asTransient(error)) throw error;
    });
  }
  return { left };
}
