import { describeAccepted, describeSteps, type GoldEdit } from "@stepmark/core";
import type { Gold } from "@stepmark/db";
import { assertNotStale } from "../../store/stale-write.ts";

export function assertGoldNotStale({ verdict, use, state }: Gold, basedOn: GoldEdit["basedOn"]): void {
  const retired = state === "retired";
  const wrong = verdict.negativeSteps ? `, and calls ${describeSteps(verdict.negativeSteps)} wrong` : "";
  const message = [
    "Someone else has changed this gold since you opened it.",
    `It ${retired ? "is retired" : `is used as ${use}`}. It accepts ${describeAccepted(verdict.firstErrors)}${wrong}.`,
    verdict.explanation,
  ];
  assertNotStale(basedOn, { verdict, use, retired }, message.join("\n").trim());
}
