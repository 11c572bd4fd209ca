import { type Rating, type StepLabel, waysToContinue } from "@stepmark/core";
import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { letterOf } from "../../components/editor/answer.ts";
import { RatingButtons } from "../../components/editor/rating-buttons.tsx";
import { Row } from "../../components/editor/step-row.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";

interface CandidatesProps {
  step: StepLabel;
  /** The candidate that the cursor is on, or -1. */
  at: number;
  raw: boolean;
  onSelect: (at: number) => void;
  onRate: (at: number, rating: Rating) => void;
  onGoOn: (at: number) => void;
}

export function Candidates({ step, at, raw, onSelect, onRate, onGoOn }: CandidatesProps): ReactElement[] {
  const { candidates: ways } = waysToContinue(step);
  return (step.alternatives ?? []).map(({ text, rating }, index) => (
    <Row
      key={text}
      name={`Candidate ${letterOf(index)}`}
      number={letterOf(index)}
      current={index === at}
      controls={
        <RatingButtons rating={rating} current={index === at} onRate={(given) => onRate(index, given)} />
      }
      onSelect={() => onSelect(index)}
    >
      <RichText text={text} raw={raw} />
      {ways.includes(index) && (
        <div className="row">
          <Button compact shortcut={index === at ? "Enter" : undefined} onClick={() => onGoOn(index)}>
            Go on from {letterOf(index)}
          </Button>
        </div>
      )}
    </Row>
  ));
}
