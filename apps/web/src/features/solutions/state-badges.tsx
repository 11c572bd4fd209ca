import type { SolutionRow } from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { STATES } from "../../lib/names.ts";

export function StateBadges({
  state,
  prioritised,
  disagreed,
}: Pick<SolutionRow, "state" | "prioritised" | "disagreed">): ReactElement {
  return (
    <>
      <Badge tone={STATES[state].tone}>{STATES[state].title}</Badge>{" "}
      {prioritised && state === "queued" && <Badge tone="info">Prioritised</Badge>}{" "}
      {disagreed && state !== "disputed" && <Badge tone="warn">Disagreed</Badge>}
    </>
  );
}
