import { formatNumber, formatPercent, plural, type QualityReport } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Notice } from "../../components/notice.tsx";
import { useProjectName } from "../../lib/project.ts";

/** How wrong the training export is, in a sentence, with what would make that figure surer. */
export function ExportErrorNotice({
  report: { exportErrorRate: rate, errorRate, spotChecks },
}: {
  report: QualityReport;
}): ReactElement {
  const params = { name: useProjectName() };
  const { undecided, uncovered, moreChecks } = spotChecks;
  const title =
    rate.value === null
      ? "The training export's error rate is not known."
      : `About ${formatPercent(rate.value)} of the training export is wrong: ${formatPercent(rate.low)} to ${formatPercent(rate.high)}, from ${plural(rate.n, "spot check")}.`;
  const narrower = moreChecks
    .slice(0, 3)
    .map(({ width, checks }) => `${formatNumber(checks)} for ±${plural(width * 50, "point")}`);
  const leftOut = rate.value === null || errorRate.value === null ? 0 : errorRate.n - rate.n;
  const sentences = [
    rate.value === null ? rate.why : "Errors that annotators and reviewers share stay unseen.",
    leftOut > 0 &&
      `${plural(leftOut, "other check is", "other checks are")} left out, for falling on held-out problems or on work that has changed since.`,
    rate.value !== null &&
      undecided > 0 &&
      `${plural(undecided, "difference waits", "differences wait")} for a second reviewer, which widens the range.`,
    rate.value !== null &&
      uncovered > 0 &&
      `${plural(uncovered, "solution was", "solutions were")} finished since the last check, which widens the range.`,
    narrower.length > 0 && `More checks would narrow it: about ${narrower.join(", ")}.`,
  ];
  const actions = (
    <>
      {undecided > 0 && (
        <Link to="/projects/$name/review" params={params} className="button">
          Open Review
        </Link>
      )}
      {narrower.length > 0 && (
        <Link to="/projects/$name/spot-check" params={params} className="button">
          Start spot checks
        </Link>
      )}
    </>
  );
  return (
    <Notice tone="info" {...{ title, actions }}>
      {sentences.filter(Boolean).join(" ")}
    </Notice>
  );
}
