import { errorChainsOf, linkTarget, NO_ERROR, stepText } from "@stepmark/core";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { ChoiceRow } from "./choice-row.tsx";
import { endOf, firstNegative, offersLink, type Setup, UNRATED } from "./cursor.ts";
import type { Action, EditorState } from "./editor-state.ts";
import { EditorStep } from "./editor-step.tsx";
import { useFirstScreenful } from "./first-screenful.ts";
import { linkChoices } from "./link-choices.ts";
import { LongList } from "./long-list.tsx";
import { turnTypeOf } from "./turn-types.ts";

interface EditorStepsProps {
  setup: Setup;
  state: EditorState;
  raw: boolean;
  /** The step where the final answer first appears. */
  answerStep: number | undefined;
  /** The steps whose long output is shown in full. */
  unfolded: readonly number[];
  below?: (index: number) => ReactNode;
  dispatch: (action: Action) => void;
}

export function EditorSteps({
  setup,
  state,
  raw,
  answerStep,
  unfolded,
  below,
  dispatch,
}: EditorStepsProps): ReactElement {
  const { steps, rules, hidden } = setup;
  const { cursor, outcome, steps: labels } = state.work;
  const end = endOf(setup, labels);
  const firstError = firstNegative(labels);
  const { shown, end: marker } = useFirstScreenful(steps, cursor.step);
  const correctedBy = new Map(
    (rules.links ? errorChainsOf(labels) : []).map((chain) => [chain.steps[0], chain.correctedBy[0]]),
  );

  const item = (index: number): ReactNode => {
    const here = index === cursor.step;
    if (!here && hidden?.includes(turnTypeOf(steps[index] ?? { text: "" }))) return null;
    return (
      <Fragment key={index}>
        {index === end && <p className="steps-closed">The steps after the first error need no rating</p>}
        <EditorStep
          label={labels[index] ?? UNRATED}
          part={here ? cursor.part : null}
          typing={here ? (state.typing?.field ?? null) : null}
          closed={index >= end}
          firstError={index === firstError}
          link={offersLink(rules, labels, index) ? (linkTarget(labels, index) ?? NO_ERROR) : undefined}
          linkChoices={here && cursor.part === "link" ? linkChoices(labels, index) : undefined}
          correctedBy={correctedBy.get(index)}
          firstAnswer={index === answerStep}
          unfolded={unfolded.includes(index)}
          {...{ steps, index, rules, raw, below, dispatch }}
        />
      </Fragment>
    );
  };
  return (
    <>
      {steps.length === 0 && (
        <p className="muted">There are no steps to rate. "No error" keeps the problem.</p>
      )}
      <LongList
        count={steps.length}
        shown={shown}
        current={cursor.step}
        item={item}
        placeholder={(index) => stepText(steps[index] ?? { text: "" })}
      />
      {marker && <div ref={marker} className="first-screenful" />}
      {rules.outcome && (
        <ChoiceRow
          at={{ step: steps.length, part: "outcome" }}
          chosen={[outcome]}
          current={cursor.part === "outcome"}
          {...{ rules, dispatch }}
        />
      )}
    </>
  );
}
