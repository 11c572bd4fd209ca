import { describeImport, type ImportSummary } from "@stepmark/core";
import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { Notice } from "../../components/notice.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";

export function ImportOutcome({
  summary,
  onRelabel,
}: {
  summary: ImportSummary;
  /** Only while the file's upload is at hand. */
  onRelabel?: () => void;
}): ReactElement | null {
  const past = useApi("GET /projects/{name}/imports", { name: useProjectName() });
  const undone = past.isFetchedAfterMount && past.data?.every(({ id }) => id !== summary.id);
  if (undone && summary.id !== null) return null;
  const { headline, lines, warnings } = describeImport(
    summary,
    `${onRelabel ? "press “Label afresh”, or " : ""}import the file again without its labels`,
  );
  return (
    <Notice
      tone="good"
      title={headline}
      actions={summary.labelled > 0 && onRelabel && <Button onClick={onRelabel}>Label afresh</Button>}
    >
      {[...lines, ...warnings].join("\n")}
    </Notice>
  );
}
