import { capitalised, describeSteps, type FeedbackEntry, plural } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { MyWorkPage } from "../../components/my-work-page.tsx";
import { Notice } from "../../components/notice.tsx";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { describeExam, verdictName } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { FeedbackDialog } from "./feedback-dialog.tsx";

const SOURCES: Record<FeedbackEntry["from"], string> = {
  practice: "Practice",
  screening: "Screening",
  gold: "Hidden gold",
  reviewer: "A reviewer",
  majority: "Other annotators",
};

/** Where an annotator's verdicts differed from gold, a reviewer's or the majority's, and why. */
export function FeedbackPage(): ReactElement {
  const name = useProjectName();
  const query = useApi("GET /projects/{name}/feedback", { name });
  const exam = useApi("GET /projects/{name}/desk", { name }).data?.exam;
  const [openId, setOpenId] = useState<string>();
  const open = query.data?.find(({ id }) => id === openId);
  return (
    <MyWorkPage title="Feedback">
      {exam && exam.agreed !== null && (
        <Notice tone={exam.agreed >= exam.needed ? "good" : "warn"} title="Your screening exam">
          {describeExam(exam)}
        </Notice>
      )}
      <Loaded query={query}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty title="No feedback yet">
              When a verdict of yours is overruled, or differs from a known one, it appears here with the
              reason.
            </Empty>
          ) : (
            <Card title="New ones first">
              <Table
                label="Feedback"
                rows={entries}
                rowKey={(row) => row.id}
                columns={[
                  { title: "Problem", fit: "fill", cell: (row) => <Excerpt text={row.problem} /> },
                  {
                    title: "You said",
                    fit: "nowrap",
                    cell: (row) => stepsName(row.wrongSteps?.own) ?? verdictName(row.firstError),
                  },
                  {
                    title: "The verdict",
                    fit: "nowrap",
                    cell: (row) => stepsName(row.wrongSteps?.verdict) ?? verdictName(row.accepted),
                  },
                  { title: "From", fit: "nowrap", cell: (row) => SOURCES[row.from] },
                  {
                    title: "Result",
                    cell: (row) => (
                      <div className="row">
                        {result(row)}
                        {row.isNew && <Badge tone="info">New</Badge>}
                      </div>
                    ),
                  },
                ]}
                actions={(row) => (
                  <Button compact onClick={() => setOpenId(row.id)}>
                    See why
                  </Button>
                )}
              />
            </Card>
          )
        }
      </Loaded>
      {open && <FeedbackDialog entry={open} onClose={() => setOpenId(undefined)} />}
    </MyWorkPage>
  );
}

function brieflyDescribe(steps: number[]): string {
  return steps.length > 4 ? plural(steps.length, "step") : describeSteps(steps);
}

function stepsName(steps: number[] | undefined): string | undefined {
  return steps?.length ? capitalised(brieflyDescribe(steps)) : undefined;
}

function result({ agreed, withdrawn, contest, wrongSteps }: FeedbackEntry): ReactElement {
  if (withdrawn) return <Badge tone="good">Verdict withdrawn</Badge>;
  if (agreed) return <Badge tone="good">{contest ? "Contest upheld" : "Agreed"}</Badge>;
  if (contest) return <Badge tone="info">{contest === "open" ? "Contested" : "Looked at again"}</Badge>;
  return (
    <Badge tone="warn">
      Differed{!!wrongSteps?.differing.length && ` at ${brieflyDescribe(wrongSteps.differing)}`}
    </Badge>
  );
}
