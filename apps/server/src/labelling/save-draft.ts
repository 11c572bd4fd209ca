import type { Draft } from "@stepmark/core";
import { assignments, type Db, type User, updater, write } from "@stepmark/db";
import { renewLeases } from "../queue/leases.ts";
import { getOwnAssignment } from "../store/assignments.ts";

const storeDraft = updater(assignments, ["draft"]);

export function saveDraft(db: Db, user: User, publicId: string, draft: Draft): void {
  write(db, () => {
    const assignment = getOwnAssignment(db, user, publicId);
    renewLeases(db, user.id);
    if (assignment.state !== "submitted" && draft.savedAt >= (assignment.draft?.savedAt ?? 0))
      storeDraft(db, assignment.id, { draft });
  });
}
