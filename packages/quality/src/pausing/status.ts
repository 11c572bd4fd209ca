import type { AnnotatorStatus, Role } from "@stepmark/core";
import { cusumLevel } from "./cusum.ts";

interface StatusFacts {
  role: Role;
  screening: "passed" | "failed" | "exempt" | null;
  cusum: number;
  pausedAt: number | null;
}

/** Reviewers and admins are trusted: they are neither screened nor served gold, some of which they wrote. */
export function statusOf(member: StatusFacts, screeningIsOn: boolean): AnnotatorStatus {
  if (member.pausedAt !== null) return "paused";
  if (member.role !== "annotator") return "active";
  if (screeningIsOn && member.screening === null) return "screening";
  if (member.screening === "failed") return "failed";
  // A regrade can leave a score over the limit, since it pauses nobody.
  return cusumLevel(member.cusum) === "clear" ? "active" : "warned";
}

export function isQualified(status: AnnotatorStatus): boolean {
  return status === "active" || status === "warned";
}
