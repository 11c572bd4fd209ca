import { type AnnotatorStatus, plural } from "@stepmark/core";
import type { Member, Pause } from "@stepmark/db";
import { cusumLevel, type ExamScore } from "@stepmark/quality";

export function describeScore({ agreed, questions, needed }: ExamScore): string {
  return `agreed with gold on ${agreed} of ${questions}; ${needed} ${needed === 1 ? "was" : "were"} needed`;
}

/** Completes the sentence "NAME was paused …". */
export function describePause({ cause, agreed, of, note }: Pause): string {
  if (cause === "gold") return `after missing ${of - agreed} of the last ${plural(of, "gold question")}`;
  if (cause === "peers") return `after agreeing with peers in only ${agreed} of ${plural(of, "comparison")}`;
  return note ? `by an admin, who wrote: "${note}"` : "by an admin";
}

const WARNINGS = {
  gold: {
    notice: "Several of your recent answers differed from solutions whose verdict is known.",
    cause: "missing gold",
    next: "They are getting more gold, which will settle it.",
  },
  peers: {
    notice: "Many of your recent answers differed from other people's on the same solutions.",
    cause: "differing from peers",
    next: "They will be paused if it goes on.",
  },
};

/** The texts of a warning. If both the gold test and the peer test warn, the gold test's are used. */
export function describeWarning({ cusum }: Member): (typeof WARNINGS)["gold"] {
  return WARNINGS[cusumLevel(cusum) === "clear" ? "peers" : "gold"];
}

/** What an annotator is told about their own status. */
export function noticeFor(
  member: Member,
  status: AnnotatorStatus,
  exam: ExamScore | undefined,
): string | null {
  if (status === "paused" && member.pause) {
    const gold =
      member.pause.cause === "gold"
        ? " Gold questions are solutions with a known verdict, mixed in with your work."
        : "";
    return `You were paused ${describePause(member.pause)}.${gold} An admin will look at your work, and can reinstate you.`;
  }
  if (status === "failed" && exam) return `You ${describeScore(exam)}. An admin can give you another try.`;
  if (status === "warned") {
    return `${describeWarning(member).notice} Slow down and read the guidelines again: if it goes on, your work will be paused.`;
  }
  return null;
}
