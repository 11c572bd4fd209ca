import { type NeutralReading, plural, type Reduction, type SelectionMethod } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Card } from "../../components/card.tsx";
import { Checkbox, Select, TextField } from "../../components/fields.tsx";
import { CountField, NeutralField, ReductionField, ScorerField } from "./fields.tsx";
import { SelectionForm } from "./selection-form.tsx";
import { namesOf, type TabProps } from "./tab-props.ts";
import { useChoice } from "./use-search-param.ts";

type Method = Exclude<SelectionMethod, "held-out">;

const METHODS: Record<Method, string> = {
  convincing: "Convincing wrong answers",
  "least-sure": "Scorer is least sure",
  uniform: "Uniform sample",
  disagreement: "Scorer and labels disagree",
};
const PURPOSES: Record<Method, string> = {
  convincing:
    "Takes the wrong answers that the scorer rates highest: each holds an error that it has yet to learn.",
  "least-sure":
    "Takes the solutions whose score is nearest the threshold, where a label tells the scorer most.",
  uniform: "Takes solutions from the pool at random, as a baseline.",
  disagreement: "Takes finished solutions whose first error the scorer disputes most, to be labelled afresh.",
};

export function SelectCard({ scorers, summary }: TabProps): ReactElement {
  const offered = scorers.length > 0 ? METHODS : { uniform: METHODS.uniform };
  const [method, setMethod] = useChoice("method", Object.keys(offered) as Method[]);
  const [scorer, setScorer] = useChoice("scorer", namesOf(scorers));
  const [count, setCount] = useState("100");
  const [share, setShare] = useState("0.8");
  const [threshold, setThreshold] = useState("0.5");
  const [reduce, setReduce] = useState<Reduction>("product");
  const [neutral, setNeutral] = useState<NeutralReading>("positive");
  const [perProblem, setPerProblem] = useState(false);
  const [key, setKey] = useState("");
  const [values, setValues] = useState("");
  const fraction = { type: "number", min: 0, max: 1, step: "any", required: true };
  const options = {
    ...{ method, scorer, perProblem, reduce, neutral, count: Number(count) },
    ...(method === "convincing" && { wrongShare: Number(share) }),
    ...((method === "disagreement" || method === "least-sure") && { threshold: Number(threshold) }),
    ...(key.trim() && { metadata: { [key.trim()]: values.split(";").map((value) => value.trim()) } }),
  };
  return (
    <Card
      title="Next generation"
      actions={summary && <span className="muted small">{plural(summary.pool, "solution")} in the pool</span>}
    >
      <SelectionForm options={options}>
        <div className="columns">
          <Select label="Method" value={method} options={offered} onChange={setMethod} />
          {scorers.length > 0 && <ScorerField scorers={scorers} value={scorer} onChange={setScorer} />}
          <CountField value={count} onChange={setCount} />
        </div>
        <p className="muted small">
          {PURPOSES[method]} Held-out problems are never taken.
          {summary?.pool === 0 &&
            " The pool is empty: import solutions into it, or generate them on the Runs tab."}
          {scorers.length === 0 && " The other methods need a scorer: see the Scorers tab."}
        </p>
        <Checkbox label="That many of each problem" checked={perProblem} onChange={setPerProblem} />
        <details>
          <summary>Filter by metadata{key.trim() && <strong> (in use)</strong>}</summary>
          <div className="columns">
            <TextField
              label="Key"
              hint="Such as subject or generator."
              required={values.trim() !== ""}
              value={key}
              onChange={(event) => setKey(event.target.value)}
            />
            <TextField
              label="Values"
              hint="Any of them, with semicolons between."
              required={key.trim() !== ""}
              value={values}
              onChange={(event) => setValues(event.target.value)}
            />
          </div>
        </details>
        {method !== "uniform" && (
          <details>
            <summary>How solutions are ranked</summary>
            <div className="columns">
              {method === "convincing" ? (
                <TextField
                  label="Share of wrong answers"
                  {...fraction}
                  value={share}
                  onChange={(event) => setShare(event.target.value)}
                />
              ) : (
                <TextField
                  label="Threshold"
                  {...fraction}
                  value={threshold}
                  onChange={(event) => setThreshold(event.target.value)}
                />
              )}
              <ReductionField value={reduce} onChange={setReduce} />
              <NeutralField value={neutral} onChange={setNeutral} />
            </div>
          </details>
        )}
      </SelectionForm>
    </Card>
  );
}
