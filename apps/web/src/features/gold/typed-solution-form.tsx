import type { NewGold } from "@stepmark/core";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { TextArea, TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";

export type Typed = Exclude<NewGold["solution"], number>;

export function TypedSolutionForm({
  initial,
  onType,
  onSubmit,
}: {
  initial?: Typed;
  onType: () => void;
  onSubmit: (typed: Typed) => void;
}): ReactElement {
  const read = (value: (name: string) => string): void =>
    onSubmit({
      problem: value("problem").trim(),
      expectedAnswer: value("answer").trim() || null,
      steps: value("steps")
        .trim()
        .split(/\s*\n\s*\n\s*/),
    });
  return (
    <div className="page narrow" onChange={onType}>
      <Card title="A new solution">
        <Form submit="Mark the verdict" onSubmit={read}>
          <TextArea
            label="Problem"
            name="problem"
            required
            autoFocus
            defaultValue={initial?.problem}
            hint="Maths goes between dollar signs."
          />
          <TextField
            label="Expected answer"
            name="answer"
            defaultValue={initial?.expectedAnswer ?? ""}
            hint="Give one if the real work has one, or the gold will stand out."
          />
          <TextArea
            label="Steps"
            name="steps"
            rows={12}
            required
            defaultValue={initial?.steps.join("\n\n")}
            hint="Leave a blank line between steps."
          />
        </Form>
      </Card>
    </div>
  );
}
