import {
  capitalised,
  describeFirstError,
  formatNumber,
  formatPercent,
  isAtLeast,
  plural,
  type ReviewQueue,
} from "@stepmark/core";
import { Link, useNavigate } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { Card, Figure } from "../../components/card.tsx";
import { Notice } from "../../components/notice.tsx";
import { Page } from "../../components/page.tsx";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { StatisticFigure } from "../../components/statistic-figure.tsx";
import { Table } from "../../components/table.tsx";
import { useKeys } from "../../lib/keys.ts";
import { REVIEW_REASON_NAMES } from "../../lib/names.ts";
import { useProjectName, useRole } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { formatMoment } from "../../lib/time.ts";

export function ReviewPage(): ReactElement {
  const name = useProjectName();
  const navigate = useNavigate();
  const manages = isAtLeast(useRole(), "manager");
  const queue = useApi("GET /projects/{name}/review", { name }, { refetchInterval: 5000 });
  const disputed = useApi(
    "GET /projects/{name}/review",
    { name, query: { show: "disputed" } },
    { enabled: !!queue.data?.disputed },
  );
  const first = queue.data?.cases[0];
  const start =
    first &&
    ((): void => void navigate({ to: "/projects/$name/review/$id", params: { name, id: String(first.id) } }));
  useKeys({ Enter: start });
  const actions = (
    <>
      <Link to="/projects/$name/spot-check" params={{ name }} className="button">
        Spot-check finished work
      </Link>
      {start && (
        <Button variant="primary" shortcut="Enter" onClick={start}>
          Start reviewing
        </Button>
      )}
    </>
  );
  return (
    <Page title="Review" actions={actions}>
      <Loaded query={queue}>
        {({ cases, total, own, unreviewable, advice, decided, disputed: waiting, errorRate }) => (
          <>
            {unreviewable > 0 && (
              <Notice
                tone="warn"
                title={`Nobody can review ${plural(unreviewable, "case")}.`}
                actions={
                  manages && (
                    <Link to="/projects/$name/people" params={{ name }} className="button">
                      Open People
                    </Link>
                  )
                }
              >
                {advice} {!manages && "Only a manager or an admin can invite people or change the project."}
              </Notice>
            )}
            <div className="columns">
              <Figure title="To review" value={formatNumber(total)}>
                {own > 0
                  ? `${plural(own, "more is", "more are")} left to other reviewers, because you labelled them.`
                  : "They stay out of training exports until decided."}
              </Figure>
              <Figure title="With another annotator" value={formatNumber(waiting)}>
                Doubtful verdicts that one more annotation may settle.
              </Figure>
              <StatisticFigure
                title="Spot checks that differed"
                statistic={errorRate}
                format={formatPercent}
                unit="spot check"
              />
            </div>
            <Card title={total > cases.length ? `The first ${cases.length}` : "Queue"}>
              {cases.length > 0 ? (
                <Cases label="Review queue" cases={cases} />
              ) : own > 0 ? (
                <Empty title="Nothing here is yours to review">You labelled all that is waiting.</Empty>
              ) : (
                <Empty title="Nothing needs review">
                  Disagreements, reports and unsure flags arrive here. Meanwhile, a spot check measures the
                  error rate.
                </Empty>
              )}
            </Card>
            {waiting > 0 && disputed.data && (
              <Card title="With another annotator">
                <p className="muted">You need not wait for them.</p>
                <Cases label="With another annotator" cases={disputed.data.cases} />
              </Card>
            )}
            {decided.length > 0 && <Decided decided={decided} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Cases({ label, cases }: { label: string; cases: ReviewQueue["cases"] }): ReactElement {
  const name = useProjectName();
  return (
    <Table
      label={label}
      rows={cases}
      rowKey={(row) => row.id}
      columns={[
        { title: "Problem", fit: "fill", cell: (row) => <Excerpt text={row.problem} /> },
        { title: "Why", cell: (row) => <Badge tone="warn">{REVIEW_REASON_NAMES[row.reason]}</Badge> },
      ]}
      actions={(row) => (
        <Link
          to="/projects/$name/review/$id"
          params={{ name, id: String(row.id) }}
          className="button compact"
        >
          Open
        </Link>
      )}
    />
  );
}

function Decided({ decided }: Pick<ReviewQueue, "decided">): ReactElement {
  const name = useProjectName();
  return (
    <Card title="Your recent decisions">
      <Table
        label="Your recent decisions"
        rows={decided}
        rowKey={(row) => row.id}
        columns={[
          { title: "Problem", fit: "fill", cell: (row) => <Excerpt text={row.problem} /> },
          {
            title: "Verdict",
            fit: "nowrap",
            cell: ({ firstError }) =>
              firstError === null ? "Withdrawn" : capitalised(describeFirstError(firstError)),
          },
          { title: "When", fit: "nowrap", cell: (row) => formatMoment(row.at) },
        ]}
        actions={(row) => (
          <Link
            to="/projects/$name/review/$id"
            params={{ name, id: String(row.id) }}
            className="button compact"
          >
            Correct
          </Link>
        )}
      />
    </Card>
  );
}
