import type { ReactElement } from "react";
import { Badge } from "./badge.tsx";

/** Whether a final answer is the expected one. */
export function GradeBadge({ isCorrect }: { isCorrect: boolean | null }): ReactElement {
  if (isCorrect === null) return <Badge>Not graded</Badge>;
  return <Badge tone={isCorrect ? "good" : "bad"}>{isCorrect ? "Right" : "Wrong"}</Badge>;
}
