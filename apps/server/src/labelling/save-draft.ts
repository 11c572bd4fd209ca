import { isDeepStrictEqual } from "node:util";
import { type Draft, type DraftWrite, isUntouched } from "@stepmark/core";
import { assignments, type Db, type User, updater, write } from "@stepmark/db";
import { renewLeases } from "../queue/leases.ts";
import { getOwnAssignment } from "../store/assignments.ts";
import { assertNotStale } from "../store/stale-write.ts";

const storeDraft = updater(assignments, ["draft"]);

export function saveDraft(db: Db, user: User, publicId: string, { basedOn, ...draft }: DraftWrite): void {
  write(db, () => {
    const { id, state, draft: stored } = getOwnAssignment(db, user, publicId);
    renewLeases(db, user.id);
    if (state === "submitted") return;
    // Two browsers' clocks may differ, so the time orders only one writer's drafts, and those of scripts.
    const isOrderedByTime = basedOn === undefined || draft.writer === stored?.writer;
    if (stored && isOrderedByTime && draft.savedAt < stored.savedAt) return;
    if (stored && !isOrderedByTime && !keepsAllOf(stored, draft))
      assertNotStale(basedOn, stored.savedAt, "You have rated this task differently in another browser.");
    storeDraft(db, id, { draft });
  });
}

function keepsAllOf(stored: Draft, draft: Draft): boolean {
  return (
    (stored.outcome ?? draft.outcome) === draft.outcome &&
    stored.steps.every((label, step) => isUntouched(label) || isDeepStrictEqual(label, draft.steps[step]))
  );
}
