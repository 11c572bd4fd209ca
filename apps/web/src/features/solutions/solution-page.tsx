import "./solutions.css";
import {
  describeAccepted,
  describeFirstError,
  formatPercent,
  isPathTask,
  plural,
  type SolutionDetail,
} from "@stepmark/core";
import { Link, useParams } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { ProblemText } from "../../components/editor/problem-text.tsx";
import { Notice } from "../../components/notice.tsx";
import { Page } from "../../components/page.tsx";
import { AnswerText, RichText } from "../../components/rich-text/rich-text.tsx";
import { Loaded } from "../../components/states.tsx";
import { GOLD_USE_NAMES, REVIEW_REASON_NAMES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi, useMe } from "../../lib/queries.ts";
import { ScoreStrips } from "../models/score-strips.tsx";
import { StepNecessity } from "../runs/step-necessity.tsx";
import { AnnotationList } from "./annotation-list.tsx";
import { ChangeButton } from "./change-button.tsx";
import { PathsCard } from "./paths-card.tsx";
import { RatingGrid } from "./rating-grid.tsx";
import { SamplesCard } from "./samples-card.tsx";
import { StateBadges } from "./state-badges.tsx";

export function SolutionPage(): ReactElement {
  const params = { name: useProjectName(), id: useParams({ strict: false }).id ?? "" };
  const query = useApi("GET /projects/{name}/solutions/{id}", params);
  const [outcome, setOutcome] = useState("");
  const { data } = query;
  const me = useMe();
  const isOwnWork = data?.annotations.some(({ name, kind }) => name === me.name && kind !== "review");
  const isProblem = !!data && isPathTask(data.task);
  return (
    <Page
      title={`${isProblem ? "Problem" : "Solution"} ${params.id}`}
      badge={
        data && (
          <>
            <StateBadges {...data} />
            {data.generation !== null && <Badge>Generation {data.generation}</Badge>}
            {data.round > 1 && <Badge>Round {data.round}</Badge>}
          </>
        )
      }
      actions={
        data && (
          <>
            {data.actions.map((action) => (
              <ChangeButton
                key={action}
                action={action}
                filter={{ ids: String(data.id) }}
                onDone={setOutcome}
              />
            ))}
            {!isProblem && (
              <Link to="/projects/$name/gold/$id" params={params} className="button">
                {data.gold ? "Edit gold" : "Make gold"}
              </Link>
            )}
            {!isProblem && !isOwnWork && data.state !== "gold" && data.state !== "withdrawn" && (
              <Link to="/projects/$name/review/$id" params={params} className="button">
                Give a verdict
              </Link>
            )}
          </>
        )
      }
    >
      {outcome && <Notice tone="good" title={outcome} />}
      <Loaded query={query}>
        {(solution) => (
          <>
            <Verdict solution={solution} />
            <Problem solution={solution} />
            {isProblem ? (
              <PathsCard solution={solution} />
            ) : (
              <Card title={plural(solution.task.steps.length, "step")}>
                <RatingGrid solution={solution} />
              </Card>
            )}
            <ScoreStrips solution={solution.id} />
            <StepNecessity solution={solution.id} />
            {(!isProblem || solution.annotations.length > 0) && (
              <Card title={plural(solution.annotations.length, "annotation")}>
                <AnnotationList solution={solution} />
              </Card>
            )}
            <SamplesCard solution={solution} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

const DECIDED_BY = { annotator: "one annotator", majority: "the annotators", reviewer: "a reviewer" };

function Verdict({
  solution: { gold, consensus, reviewReason, weighing },
}: {
  solution: SolutionDetail;
}): ReactElement {
  const votes = consensus?.votes.map(
    ({ firstError, count }) => `${count} for ${describeFirstError(firstError)}`,
  );
  return (
    <>
      {reviewReason && (
        <Notice tone="warn" title={`Waiting for review. ${REVIEW_REASON_NAMES[reviewReason]}.`} />
      )}
      {gold && (
        <Notice
          tone="info"
          title={`${GOLD_USE_NAMES[gold.use]}, ${gold.state}. The verdict is ${describeAccepted(gold.verdict.firstErrors)}.`}
        >
          {gold.verdict.explanation && <RichText text={gold.verdict.explanation} />}
        </Notice>
      )}
      {consensus && (
        <Notice
          tone="info"
          title={`The verdict is ${describeFirstError(consensus.firstError)}, given by ${DECIDED_BY[consensus.decidedBy]}.`}
        >
          {consensus.decidedBy !== "annotator" && !!votes?.length && `Votes: ${votes.join(", ")}.`}
        </Notice>
      )}
      {weighing && consensus?.decidedBy !== "reviewer" && (
        <Notice
          tone="info"
          title={`By weight, the leading verdict has a confidence of ${Math.min(0.99, weighing.confidence).toFixed(2)}.`}
        >
          {weighing.votes
            .map(
              ({ name, firstError, accuracy }) =>
                `${name} (${accuracy === null ? "not measured yet" : `${formatPercent(accuracy)} reliable`}) said ${describeFirstError(firstError)}.`,
            )
            .join(" ")}{" "}
          Confidence ranks verdicts. It is not the chance that one is right, since people share blind spots.
        </Notice>
      )}
    </>
  );
}

function Problem({
  solution: { task, referenceSolution, isCorrect },
}: {
  solution: SolutionDetail;
}): ReactElement {
  return (
    <Card title="Problem">
      <ProblemText task={task} />
      {task.expectedAnswer !== null && (
        <div className="row">
          <h3 className="eyebrow">Expected answer</h3>
          <AnswerText text={task.expectedAnswer} />
          {isCorrect !== null && (
            <Badge tone={isCorrect ? "good" : "bad"}>{isCorrect ? "Reached" : "Not reached"}</Badge>
          )}
        </div>
      )}
      {referenceSolution !== null && (
        <details>
          <summary>Reference solution</summary>
          <RichText text={referenceSolution} />
        </details>
      )}
    </Card>
  );
}
