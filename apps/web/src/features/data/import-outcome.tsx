import { describeImport, type ImportOptions, type ImportSummary } from "@stepmark/core";
import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { Notice } from "../../components/notice.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";

export function ImportOutcome({
  summary,
  onImportAgain,
}: {
  summary: ImportSummary;
  /** Only while the file's upload is at hand. */
  onImportAgain?: (change: Partial<ImportOptions>) => void;
}): ReactElement | null {
  const past = useApi("GET /projects/{name}/imports", { name: useProjectName() });
  const undone = past.isFetchedAfterMount && past.data?.every(({ id }) => id !== summary.id);
  if (undone && summary.id !== null) return null;
  const { headline, lines, warnings } = describeImport(
    summary,
    `${onImportAgain ? "press “Label afresh”, or " : ""}import the file again without its labels`,
  );
  return (
    <Notice
      tone="good"
      title={headline}
      actions={
        onImportAgain &&
        summary.labelled + summary.differingAnswers > 0 && (
          <>
            {summary.labelled > 0 && (
              <Button onClick={() => onImportAgain({ as: "tasks", withoutLabels: true })}>
                Label afresh
              </Button>
            )}
            {summary.differingAnswers > 0 && (
              <Button onClick={() => onImportAgain({ correctAnswers: true })}>Correct and regrade</Button>
            )}
          </>
        )
      }
    >
      {[...lines, ...warnings].join("\n")}
    </Notice>
  );
}
