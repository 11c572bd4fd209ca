import { RATINGS } from "@stepmark/core";
import type { ReactElement } from "react";
import { Button } from "../button.tsx";
import { RichText } from "../rich-text/rich-text.tsx";
import { describeStop, letterOf } from "./answer.ts";
import { ChoiceRow } from "./choice-row.tsx";
import { alternativesOf, detailsOf } from "./cursor.ts";
import type { EditorStepProps } from "./editor-step.tsx";
import { LinkRow } from "./link-row.tsx";
import { RatingButtons } from "./rating-buttons.tsx";
import { Row } from "./step-row.tsx";
import { StepTextField } from "./step-text-field.tsx";

/** The rows under a rated step: its link, rubric, issues, severity, alternatives and written step. */
export function StepDetails(props: EditorStepProps): ReactElement | null {
  const { steps, index, label, rules, part: currentPart, typing, raw, link, linkChoices, dispatch } = props;
  const step = steps[index] ?? { text: "" };
  const parts = detailsOf(step, label, rules, link !== undefined);
  const chosen = {
    rubric: rules.rubric.filter((name) => label.rubric?.[name] === false),
    issues: label.issues ?? [],
    severity: [label.severity],
  };
  const faultless = label.rating === 1 && chosen.rubric.length === 0 && link === undefined;
  const written = label.rating === -1 && (typing === "written" || !!label.written?.trim());
  if ((parts.length === 0 && !written) || (faultless && currentPart === null)) return null;
  const alternatives = label.rating === -1 ? alternativesOf(step) : [];

  return (
    <div className="step-details">
      {written && (
        <section className="written" aria-label={`Written step ${index + 1}`}>
          {typing === "written" ? (
            <StepTextField
              label={`A correct step ${index + 1}, with maths between $ signs`}
              text={label.written ?? ""}
              maxLength={20_000}
              dispatch={dispatch}
            />
          ) : (
            <div className="row">
              <h3 className="eyebrow">Your step {index + 1}</h3>
              <Button
                compact
                variant="quiet"
                onClick={() => dispatch({ type: "open", field: "written", step: index })}
              >
                Edit
              </Button>
            </div>
          )}
          {label.written && <RichText className="written-preview" text={label.written} raw={raw} />}
        </section>
      )}
      {link !== undefined && (
        <LinkRow rating={label.rating} target={link} choices={linkChoices} {...{ steps, index, dispatch }} />
      )}
      {(["rubric", "issues", "severity"] as const)
        .filter((part) => parts.includes(part))
        .map((part) => (
          <ChoiceRow
            key={part}
            at={{ step: index, part }}
            chosen={chosen[part]}
            current={part === currentPart}
            {...{ rules, dispatch }}
          />
        ))}
      {alternatives.length > 0 && <h3 className="eyebrow">Other ways to write step {index + 1}</h3>}
      {alternatives.map((text, part) => {
        const at = { step: index, part };
        const current = part === currentPart;
        const controls = (
          <RatingButtons
            rating={label.alternatives?.find((each) => each.text === text)?.rating ?? null}
            current={current}
            onRate={(rating) => dispatch({ type: "choose", choice: RATINGS.indexOf(rating), at })}
          />
        );
        return (
          <Row
            key={text}
            name={describeStop(at)}
            number={letterOf(part)}
            onSelect={() => dispatch({ type: "select", at })}
            {...{ current, controls }}
          >
            <RichText text={text} raw={raw} />
          </Row>
        );
      })}
    </div>
  );
}
