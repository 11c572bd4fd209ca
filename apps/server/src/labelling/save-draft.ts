import { isDeepStrictEqual } from "node:util";
import { type Draft, type DraftWrite, isUntouched } from "@stepmark/core";
import { assignments, type Db, type User, updater, write } from "@stepmark/db";
import { renewLeases } from "../queue/leases.ts";
import { getOwnAssignment } from "../store/assignments.ts";
import { assertNotStale } from "../store/stale-write.ts";

const storeDraft = updater(assignments, ["draft"]);

export function saveDraft(db: Db, user: User, publicId: string, sent: DraftWrite): void {
  const { basedOn, ...draft } = sent;
  write(db, () => {
    const { id, state, draft: stored } = getOwnAssignment(db, user, publicId);
    renewLeases(db, user.id);
    if (state === "submitted") return;
    // Two browsers' clocks may differ, so the time orders only one writer's drafts, and those of scripts.
    const isOrderedByTime = basedOn === undefined || draft.writer === stored?.writer;
    if (stored && isOrderedByTime && draft.savedAt < stored.savedAt) return;
    assertNoDraftLost(stored, sent);
    storeDraft(db, id, { draft });
  });
}

/** Refuses labels that would replace ratings which another browser has saved since this one looked. */
export function assertNoDraftLost(
  stored: Draft | null,
  { steps, outcome, writer, basedOn }: Pick<DraftWrite, "steps" | "outcome" | "writer" | "basedOn">,
): void {
  if (!stored || writer === stored.writer) return;
  const keepsAll =
    (stored.outcome ?? outcome) === outcome &&
    stored.steps.every((label, step) => isUntouched(label) || isDeepStrictEqual(label, steps[step]));
  if (!keepsAll)
    assertNotStale(basedOn, stored.savedAt, "You saved other ratings of this task in another browser.");
}
