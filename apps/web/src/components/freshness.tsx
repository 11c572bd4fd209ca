import type { ReactElement } from "react";
import { formatAge } from "../lib/time.ts";

interface Report {
  computedAt: number | null;
  refreshing: boolean;
}

/** Query options that poll a background report, more often while it is being recomputed. */
export const followReport = {
  refetchInterval: ({ state }: { state: { data?: Report } }): number => (state.data?.refreshing ? 700 : 5000),
};

export function Freshness({ report }: { report: Report | undefined }): ReactElement | null {
  if (!report?.computedAt) return null;
  return (
    <span className="muted small">
      Figures from {formatAge(report.computedAt)}
      {report.refreshing && ", updating"}
    </span>
  );
}
