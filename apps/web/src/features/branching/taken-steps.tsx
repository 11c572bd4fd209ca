import { pathOf, type StepLabel } from "@stepmark/core";
import { memo, type ReactElement } from "react";
import { RatingMark } from "../../components/editor/rating-mark.tsx";
import { StepRow } from "../../components/editor/step-row.tsx";

/** The solution so far. Memoised, so that rating a candidate does not redraw it. */
export const TakenSteps = memo(function TakenSteps(props: {
  taken: StepLabel[];
  raw: boolean;
}): ReactElement[] {
  const { taken, raw } = props;
  const steps = pathOf(taken).map((text) => ({ text }));
  return taken.map(({ alternatives, chosen }, index) => {
    const controls =
      chosen === undefined ? (
        <span className="muted small">Written by you</span>
      ) : (
        <RatingMark rating={alternatives?.[chosen]?.rating} />
      );
    return <StepRow key={index} {...{ steps, index, raw, controls }} />;
  });
});
