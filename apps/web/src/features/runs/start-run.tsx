import { RUN_DEFAULTS, RUN_TEMPERATURES, type RunKind, type RunOptions, scorerNameOf } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Select, TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import type { ApiOutput } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction } from "../../lib/queries.ts";
import { CountedRun } from "./counted-run.tsx";
import { PromptDialog } from "./prompt-dialog.tsx";
import { type Choices, RunChoices } from "./run-choices.tsx";

const KINDS: Record<RunKind, string> = {
  generate: "Generate solutions",
  score: "Score with a reward model",
  judge: "Judge each step",
  rollouts: "Score steps by rollouts",
  necessity: "Test which steps are needed",
};
const PURPOSES: Record<RunKind, string> = {
  generate: "They go to the pool, split and graded.",
  score: "Its scores feed selection and evaluation.",
  judge: "A rating, a confidence and a reason.",
  rollouts: "How often a step leads to the right answer.",
  necessity: "Asks for the answer again without each one.",
};
const SCOPES: Record<RunOptions["only"], string> = {
  all: "All",
  pool: "In the pool",
  labelled: "Labelled by people",
  gold: "Gold",
};
const NUMBERS = [
  "samples",
  "limit",
  "maxCalls",
  "concurrency",
  "timeout",
  "maxTokens",
  "temperature",
] as const;
const USUAL: Partial<RunOptions> = RUN_DEFAULTS;

/** The form that starts a run. After any change, its calls must be counted again. */
export function StartRun({ models: all }: { models: ApiOutput<"GET /models"> }): ReactElement {
  const name = useProjectName();
  const [kind, setKind] = useState<RunKind>(all.some(({ reward }) => !reward) ? "judge" : "score");
  const models = all.filter(({ reward }) => (kind === "score") === (reward !== null));
  const [picked, setModel] = useState("");
  const model = (models.find((each) => each.name === picked) ?? models[0])?.name ?? "";
  const [choices, setChoices] = useState<Choices>({});
  const [only, setOnly] = useState<RunOptions["only"]>(RUN_DEFAULTS.only);
  const [editing, setEditing] = useState(false);
  const count = useAction("POST /projects/{name}/run-plans");
  const options = count.variables && { ...RUN_DEFAULTS, ...count.variables.body };
  const countCalls = (value: (field: string) => string): void => {
    const numbers = Object.fromEntries(NUMBERS.filter(value).map((field) => [field, Number(value(field))]));
    count.mutate({
      name,
      body: { kind, model, only, scorer: value("scorer") || undefined, ...numbers, ...choices },
    });
  };
  const whole = (field: (typeof NUMBERS)[number]) =>
    ({ name: field, type: "number", min: 1, defaultValue: USUAL[field] }) as const;

  return (
    <>
      <div className="stack" onChange={count.reset}>
        <Form
          action={count}
          submit="Count the calls"
          onSubmit={countCalls}
          disabled={!model}
          aside={kind !== "score" && <Button onClick={() => setEditing(true)}>Edit the prompt</Button>}
        >
          <div className="columns">
            <Select
              label="What to do"
              hint={PURPOSES[kind]}
              value={kind}
              options={KINDS}
              onChange={(chosen) => {
                setKind(chosen);
                setChoices({});
              }}
            />
            <Select
              label="Model"
              hint={
                models.find((each) => each.name === model)?.model ??
                `None is connected. Use stepmark model add${kind === "score" ? " --reward" : ""} on the server.`
              }
              value={model}
              options={Object.fromEntries(models.map((each) => [each.name, each.name]))}
              onChange={setModel}
            />
            {kind !== "generate" && (
              <Select label="Solutions" value={only} options={SCOPES} onChange={setOnly} />
            )}
            {(kind === "generate" || kind === "rollouts") && (
              <TextField
                label={kind === "generate" ? "Samples per problem" : "Rollouts per step"}
                {...whole("samples")}
              />
            )}
            <TextField
              label={kind === "generate" ? "Limit on problems" : "Limit on solutions"}
              hint="The first so many, in import order."
              placeholder="No limit"
              {...whole("limit")}
            />
            <RunChoices {...{ kind, choices }} onChange={setChoices} />
          </div>
          <details>
            <summary>Caps and sampling</summary>
            <div className="columns">
              <TextField label="Cap on calls" {...whole("maxCalls")} />
              <TextField label="Calls at once" {...whole("concurrency")} />
              <TextField label="Seconds to wait for a reply" {...whole("timeout")} />
              {kind !== "score" && (
                <>
                  <TextField label="Tokens per reply" {...whole("maxTokens")} />
                  <TextField
                    label="Temperature"
                    placeholder={String(RUN_TEMPERATURES[kind])}
                    {...whole("temperature")}
                    min={0}
                    step="any"
                  />
                </>
              )}
              {kind !== "generate" && kind !== "necessity" && (
                <TextField
                  label="Scorer"
                  name="scorer"
                  placeholder={scorerNameOf({ kind, model, ...choices }) ?? ""}
                />
              )}
            </div>
          </details>
        </Form>
      </div>
      {count.data && options && (
        <CountedRun counting={count.data} options={options} onStarted={count.reset} />
      )}
      {editing && kind !== "score" && (
        <PromptDialog prompt={kind} onSaved={count.reset} onClose={() => setEditing(false)} />
      )}
    </>
  );
}
