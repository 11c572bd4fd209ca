import {
  describeSelection,
  formatScore,
  plural,
  type SelectionOptions,
  type SelectionResult,
} from "@stepmark/core";
import type { ReactElement, ReactNode } from "react";
import { Button } from "../../components/button.tsx";
import { Form } from "../../components/form.tsx";
import { GradeBadge } from "../../components/grade-badge.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { Notice } from "../../components/notice.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useJob } from "../../lib/queries.ts";
import { SolutionLink } from "./solution-link.tsx";

interface SelectionFormProps {
  options: Pick<SelectionOptions, "method" | "count"> & Partial<SelectionOptions>;
  /** The fields that set the options. */
  children: ReactNode;
}

/** Previews a selection before offering to queue it. Changing an option discards the preview. */
export function SelectionForm({ options, children }: SelectionFormProps): ReactElement {
  const name = useProjectName();
  const start = useAction("POST /projects/{name}/selections");
  const job = useJob<SelectionResult>(start.data);
  const run = (dryRun: boolean): void => start.mutate({ name, body: { ...options, dryRun } });
  const asked = JSON.stringify({ ...start.variables?.body, dryRun: undefined });
  const result = asked === JSON.stringify(options) ? job?.result : null;
  const offered = result?.dryRun && result.solutions > 0;
  const words = result && describeSelection(result, options.method);
  return (
    <>
      <Form action={start} submit="Preview" disabled={job?.state === "running"} onSubmit={() => run(true)}>
        {children}
      </Form>
      <JobProgress job={job} />
      {result && words && (
        <Notice
          tone={result.solutions === 0 ? "warn" : offered ? "info" : "good"}
          title={words.headline}
          actions={
            offered && (
              <Button variant="primary" onClick={() => run(false)}>
                Queue {plural(result.solutions, "solution")}
              </Button>
            )
          }
        >
          {words.detail}
          {offered &&
            result.solutions > result.preview.length &&
            ` The first ${result.preview.length} are below.`}
        </Notice>
      )}
      {result && offered && (
        <Table
          label="Preview"
          rows={result.preview}
          rowKey={(row) => row.id}
          columns={[
            { title: "Problem", fit: "fill", cell: (row) => <SolutionLink {...row} /> },
            { title: "Final answer", fit: "end", cell: (row) => <GradeBadge isCorrect={row.isCorrect} /> },
            { title: "Score", fit: "end", cell: (row) => formatScore(row.score) },
          ]}
        />
      )}
    </>
  );
}
