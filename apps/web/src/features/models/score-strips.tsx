import "./score-strips.css";
import { formatScore, type SolutionScores } from "@stepmark/core";
import { type CSSProperties, Fragment, type ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { RatingMark } from "../../components/editor/rating-mark.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { verdictName } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";

type Scored = SolutionScores["scorers"][number];

/** Each scorer's step scores under people's ratings. Nothing where the solution has no scores. */
export function ScoreStrips({ solution }: { solution: number }): ReactElement | null {
  const name = useProjectName();
  const { data, error } = useApi("GET /projects/{name}/solutions/{id}/scores", {
    name,
    id: String(solution),
  });
  if (!data?.scorers.length) return <ErrorNotice error={error} />;
  const { people, scorers, stepCount } = data;
  const steps = Array.from({ length: stepCount }, (_, step) => step);
  return (
    <Card title="Scores">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard */}
      <section className="table-frame" aria-label="Scores by step, table" tabIndex={0}>
        <table className="score-strips" aria-label="Scores by step">
          <thead>
            <tr>
              <td />
              <td className="verdict muted">First error</td>
              {steps.map((step) => (
                <th key={step} scope="col" aria-label={`Step ${step + 1}`}>
                  {step + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row">People</th>
              <td className="verdict">{verdictName(people?.firstErrors)}</td>
              {steps.map((step) => (
                <td key={step}>
                  <RatingMark rating={people?.ratings[step]} />
                </td>
              ))}
            </tr>
            {scorers.map((scorer) => (
              <Strip key={scorer.name} scorer={scorer} steps={steps} />
            ))}
          </tbody>
        </table>
      </section>
      <p className="muted small">
        A number is the scorer's chance that the step is right, and its first error is outlined.
      </p>
      {scorers.map((scorer) => (
        <Rationales key={scorer.name} scorer={scorer} />
      ))}
    </Card>
  );
}

function Strip({ scorer, steps }: { scorer: Scored; steps: number[] }): ReactElement {
  const { name, stepScores, firstError, prmScore, ormScore } = scorer;
  const whole = [
    prmScore !== null && `PRM ${formatScore(prmScore)}`,
    ormScore !== null && `ORM ${formatScore(ormScore)}`,
  ].filter(Boolean);
  return (
    <tr>
      <th scope="row" title={name}>
        {name} <span className="cell-note">{whole.join(", ")}</span>
      </th>
      <td className="verdict">{verdictName(firstError)}</td>
      {steps.map((step) => {
        const score = stepScores?.[step] ?? null;
        return (
          <td
            key={step}
            className={step === firstError ? "heat first" : "heat"}
            style={{ "--doubt": 1 - (score ?? 1) } as CSSProperties}
          >
            {score === null ? "–" : score.toFixed(2)}
          </td>
        );
      })}
    </tr>
  );
}

function Rationales({ scorer: { name, rationales } }: { scorer: Scored }): ReactElement | null {
  const given = (rationales ?? []).flatMap((text, step) => (text ? { text, step } : []));
  if (given.length === 0) return null;
  return (
    <details>
      <summary>Rationales from {name}</summary>
      <dl className="rationales">
        {given.map(({ text, step }) => (
          <Fragment key={step}>
            <dt className="muted small">Step {step + 1}</dt>
            <dd>
              <RichText text={text} />
            </dd>
          </Fragment>
        ))}
      </dl>
    </details>
  );
}
