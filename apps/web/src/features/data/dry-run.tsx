import {
  describeImport,
  describeInvalid,
  formatNumber,
  formatPercent,
  type ImportSummary,
  plural,
} from "@stepmark/core";
import type { ReactElement, ReactNode } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { Meter } from "../../components/meter.tsx";
import { ErrorNotice, Notice, withoutFlags } from "../../components/notice.tsx";
import { useProjectName } from "../../lib/project.ts";
import { type ImportBody, useDryRun } from "./use-dry-run.ts";

interface DryRunProps {
  body: ImportBody;
  /** Notes that the page shows already. */
  shown: (string | null)[];
  /** Asks what a key holds that looks like labels. */
  askAbout: (column: string) => ReactNode;
  onCorrectAnswers: () => void;
}

/** What the import would do, from a dry run of the whole file. */
export function DryRun(props: DryRunProps): ReactElement {
  const { job, error = job?.error } = useDryRun(useProjectName(), props.body);
  if (error) return <ErrorNotice error={error} />;
  if (job?.result) return <Counts summary={job.result} {...props} />;
  const share = job?.progress ?? 0;
  return (
    <div className="stack">
      <span role="status">Checking every record. You need not wait for it.</span>
      <Meter label={`${formatPercent(share)} checked`} parts={[{ share, tone: "info" }]} />
    </div>
  );
}

function Counts({
  summary,
  body: { skipInvalid },
  shown,
  askAbout,
  onCorrectAnswers,
}: DryRunProps & { summary: ImportSummary }): ReactElement {
  const { records, duplicates, skipped, invalid } = summary;
  const counts = { ...summary, duplicates: 0, skipped: 0 };
  const { headline, lines } = describeImport(counts, "tick “Without its labels”");
  const isAsked = (note: string): boolean =>
    summary.unusedLabels.some((key) => note.startsWith(`"${key}" looks like`));
  const notes = summary.notes.filter((note) => !shown.includes(note) && !isAsked(note));
  const remedy = skipInvalid ? "will be skipped" : "must be fixed or skipped first";
  return (
    <>
      <div className="row">
        <span>{plural(records, "record")}:</span>
        <Badge tone="good">{formatNumber(records - duplicates - skipped)} new</Badge>
        <Badge>{formatNumber(duplicates)} duplicate</Badge>
        <Badge tone={skipped > 0 ? "bad" : "plain"}>{formatNumber(skipped)} invalid</Badge>
      </div>
      {skipped > 0 && (
        <Notice tone={skipInvalid ? "warn" : "bad"} title={`${plural(skipped, "invalid record")} ${remedy}.`}>
          <ul className="dry-run-errors">
            {invalid.map((each) => (
              <li key={each.place}>{withoutFlags(describeInvalid(each))}</li>
            ))}
            {skipped > invalid.length && <li>And {formatNumber(skipped - invalid.length)} more.</li>}
          </ul>
        </Notice>
      )}
      {summary.unusedLabels.map(askAbout)}
      {skipped < records && (
        <Notice
          tone="info"
          title={headline}
          actions={
            summary.differingAnswers > 0 && <Button onClick={onCorrectAnswers}>Correct and regrade</Button>
          }
        >
          {[...lines, ...notes].join("\n")}
        </Notice>
      )}
    </>
  );
}
