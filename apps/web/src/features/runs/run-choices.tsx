import type { RunKind, RunOptions } from "@stepmark/core";
import type { ReactNode } from "react";
import { Checkbox, Select } from "../../components/fields.tsx";

export type Choices = Pick<RunOptions, "split" | "estimate" | "prefix" | "shuffle" | "sufficiency">;

const SPLITS = { "": "As the text suggests", reasoning: "Long reasoning, into thoughts" };
const ESTIMATES = { soft: "The share that succeed", hard: "1 if any succeeds" };
const PREFIXES = {
  "": "Continued, where the server can",
  continue: "Always continued",
  prompt: "Always in the prompt",
};

/** The options that only one kind of run has. */
export function RunChoices({
  kind,
  choices,
  onChange,
}: {
  kind: RunKind;
  choices: Choices;
  onChange: (choices: Choices) => void;
}): ReactNode {
  const set = (change: Choices): void => onChange({ ...choices, ...change });
  if (kind === "generate")
    return (
      <Select<keyof typeof SPLITS>
        label="Cut into steps"
        value={choices.split === "reasoning" ? "reasoning" : ""}
        options={SPLITS}
        onChange={(split) => set({ split: split || undefined })}
      />
    );
  if (kind === "rollouts") {
    return (
      <>
        <Select
          label="A step's score"
          value={choices.estimate ?? "soft"}
          options={ESTIMATES}
          onChange={(estimate) => set({ estimate })}
        />
        <Select<keyof typeof PREFIXES>
          label="The steps so far"
          hint="In a prompt, the model may mend an error."
          value={choices.prefix ?? ""}
          options={PREFIXES}
          onChange={(prefix) => set({ prefix: prefix || undefined })}
        />
      </>
    );
  }
  return (
    kind === "necessity" && (
      <>
        <Checkbox
          label="Also shuffle the steps"
          hint="One more call a solution."
          checked={!!choices.shuffle}
          onChange={(shuffle) => set({ shuffle })}
        />
        <Checkbox
          label="Also give each step alone"
          hint="One more call a step."
          checked={!!choices.sufficiency}
          onChange={(sufficiency) => set({ sufficiency })}
        />
      </>
    )
  );
}
