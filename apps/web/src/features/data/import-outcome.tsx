import { describeImport, type ImportSummary } from "@stepmark/core";
import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { Notice } from "../../components/notice.tsx";

export function ImportOutcome({
  summary,
  onRelabel,
}: {
  summary: ImportSummary;
  onRelabel: () => void;
}): ReactElement {
  const { headline, lines, warnings } = describeImport(
    summary,
    "press “Label afresh”, or import the file again without its labels",
  );
  return (
    <Notice
      tone="good"
      title={headline}
      actions={summary.labelled > 0 && <Button onClick={onRelabel}>Label afresh</Button>}
    >
      {[...lines, ...warnings].join("\n")}
    </Notice>
  );
}
