import { call } from "../../lib/api.ts";
import { DRAFTS, type StoredDraft } from "./open-task.ts";
import { asTransient } from "./outbox.ts";
import type { PersonStore } from "./person-store.ts";

/** Sends the drafts that the server lacks. Says whether a correction is left, of which the server keeps no draft. */
export async function sendDrafts(store: PersonStore): Promise<{ correctionLeft: boolean }> {
  const unsent = store.list<StoredDraft>(DRAFTS).filter((draft) => draft.unsent);
  for (const draft of unsent.filter(({ correction }) => !correction)) {
    await call("PUT /assignments/{id}/draft", { id: draft.id, body: draft }).catch((error) => {
      // Any other refusal means that the task is no longer this person's.
      if (asTransient(error)) throw error;
    });
  }
  return { correctionLeft: unsent.some(({ correction }) => correction) };
}
