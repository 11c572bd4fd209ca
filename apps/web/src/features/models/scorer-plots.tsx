import { line, ruleX } from "@observablehq/plot";
import {
  describeBestThreshold,
  formatCoefficient,
  formatStatistic,
  type ScorerEvaluation,
  type Statistic,
} from "@stepmark/core";
import { memo, type ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { type Series, SeriesPlot } from "./series-plot.tsx";

const GUIDE = { stroke: "var(--border-strong)", strokeWidth: 1 };
const WHOLE = { domain: [0, 1] };

function pointsOf(pairs: [number | null, Statistic][]): Series["points"] {
  return pairs.flatMap(([x, statistic]) =>
    x === null || statistic.value === null ? [] : { x, ...statistic },
  );
}

/** The sweep over thresholds and the calibration. Nothing for a scorer that scores no steps. */
export const ScorerPlots = memo(function ScorerPlots({
  evaluation,
  threshold,
}: {
  evaluation: ScorerEvaluation;
  threshold: number;
}): ReactElement | null {
  const { scorer, sweep, bins, correlation } = evaluation;
  if (sweep.length === 0) return null;
  const swept = (figure: "f1" | "errorAccuracy" | "correctAccuracy"): Series["points"] =>
    pointsOf(sweep.map((point) => [point.threshold, point[figure]]));
  const rated = pointsOf(bins.map(({ meanScore, ratedRight }) => [meanScore, ratedRight]));
  return (
    <div className="columns wide">
      <Card title={`Thresholds for ${scorer}`}>
        <SeriesPlot
          label="F1, error accuracy and correct accuracy at each threshold from 0 to 1."
          series={[
            { name: "F1", colour: "var(--accent)", points: swept("f1") },
            {
              name: "Error accuracy",
              colour: "var(--negative)",
              dashes: "9 5",
              points: swept("errorAccuracy"),
            },
            {
              name: "Correct accuracy",
              colour: "var(--positive)",
              dashes: "2 4",
              points: swept("correctAccuracy"),
            },
          ]}
          shaded="F1"
          guide={ruleX([threshold], GUIDE)}
          x={{ ...WHOLE, label: "Threshold" }}
          y={{ ...WHOLE, label: null }}
        />
        <p className="muted small">{describeBestThreshold(evaluation)}</p>
      </Card>
      <Card title={`Calibration of ${scorer}`}>
        <SeriesPlot
          label="The share of steps that people rated right, against the scorer's score for them."
          series={[{ name: "Steps rated right", colour: "var(--accent)", points: rated }]}
          shaded="Steps rated right"
          guide={line([0, 1], { x: (end) => end, y: (end) => end, ...GUIDE })}
          x={{ ...WHOLE, label: "Step score, in tenths" }}
          y={{ ...WHOLE, label: null }}
          dots
        />
        <p className="muted small">
          A calibrated scorer follows the diagonal. Its correlation with people's ratings is{" "}
          {formatStatistic(correlation, formatCoefficient, "step").replace(/\.?$/, ".")}
        </p>
      </Card>
    </div>
  );
});
