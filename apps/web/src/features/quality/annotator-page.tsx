import {
  type AnnotatorAction,
  type AnnotatorQuality,
  formatNumber,
  formatPercent,
  plural,
} from "@stepmark/core";
import { useParams } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Card, Figure } from "../../components/card.tsx";
import { Meter } from "../../components/meter.tsx";
import { Notice } from "../../components/notice.tsx";
import { Page } from "../../components/page.tsx";
import { SolutionsLink } from "../../components/solutions-link.tsx";
import { Loaded } from "../../components/states.tsx";
import { StatisticFigure } from "../../components/statistic-figure.tsx";
import { Table } from "../../components/table.tsx";
import { STATUS_TONES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { ActionButton } from "./action-button.tsx";
import { AnswersTable } from "./answers-table.tsx";
import { FlagNotices } from "./flag-notices.tsx";
import { StatusBadges } from "./status-badges.tsx";

function actionsFor({ status, role, exempt, passedIn, screening }: AnnotatorQuality): AnnotatorAction[] {
  if (status === "paused") return ["reinstate"];
  if (status === "failed") return ["retake", "exempt"];
  if (status === "screening") return ["exempt"];
  return role === "annotator" && !passedIn && (exempt || screening.questions > 0)
    ? ["retake", "pause"]
    : ["pause"];
}

/** One person's status, with the evidence for it and what an admin can do about it. */
export function AnnotatorPage(): ReactElement {
  const name = useProjectName();
  const person = useParams({ strict: false }).person ?? "";
  const query = useApi(
    "GET /projects/{name}/annotators/{person}",
    { name, person },
    { refetchInterval: 3000 },
  );
  const annotator = query.data?.annotator;
  return (
    <Page
      title={person}
      badge={annotator && <StatusBadges annotator={annotator} />}
      actions={
        annotator &&
        actionsFor(annotator).map((action) => (
          <ActionButton key={action} held={annotator.held} {...{ person, action }} />
        ))
      }
    >
      <Loaded query={query}>
        {({ annotator, counted, answers, peers }) => (
          <>
            <PauseNotice {...{ annotator, counted }} />
            <FlagNotices annotator={annotator} />
            <Figures annotator={annotator} />
            <AnswersTable {...{ person, answers }} />
            {peers.length > 0 && (
              <Card title="Same first error, peer by peer">
                <Table
                  label="Peers"
                  rows={peers}
                  rowKey={(row) => row.name}
                  columns={[
                    { title: "Peer", cell: (row) => row.name },
                    {
                      title: "Agreed",
                      fit: "end",
                      cell: (row) => `${formatNumber(row.agreed)} of ${formatNumber(row.compared)}`,
                    },
                    { title: "Share", fit: "end", cell: (row) => formatPercent(row.agreed / row.compared) },
                  ]}
                />
              </Card>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function PauseNotice({
  annotator: { name: person, pause, held },
  counted,
}: {
  annotator: AnnotatorQuality;
  counted: number;
}): ReactElement | null {
  if (!pause && held === 0) return null;
  const heldActions = held > 0 && (
    <>
      <SolutionsLink filter={{ annotator: person, standing: "held" }} className="button">
        See the work
      </SolutionsLink>
      <ActionButton action="release" {...{ person, held }} />
      <ActionButton action="relabel" {...{ person, held }} />
    </>
  );
  return (
    <Notice
      tone="bad"
      title={pause ? `${person} ${pause}.` : `Some of the work of ${person} is still held.`}
      actions={
        <>
          {heldActions}
          {counted > 0 && <ActionButton action="relabel-all" {...{ person, held, counted }} />}
        </>
      }
    >
      {held > 0
        ? `${plural(held, "held annotation counts", "held annotations count")} for nothing until released or relabelled.`
        : "None of their work is held."}{" "}
      {counted > 0
        ? `${plural(counted, "annotation of theirs still counts", "annotations of theirs still count")}.`
        : "Nothing of theirs counts."}
    </Notice>
  );
}

function Figures({
  annotator: { screening, exempt, passedIn, goldAccuracy, withPeers, evidence, status },
}: {
  annotator: AnnotatorQuality;
}): ReactElement {
  const { agreed, answered, questions, needed } = screening;
  const exam =
    questions === 0
      ? "No exam begun."
      : `${answered < questions ? `${questions - answered} to go; ` : ""}${needed} of ${questions} needed`;
  return (
    <div className="columns">
      <Figure title="Screening" value={answered > 0 ? `${agreed} of ${answered}` : "–"}>
        {exempt ? "Exempt." : passedIn ? `Passed in ${passedIn}, which counts here.` : exam}
      </Figure>
      <StatisticFigure title="Hidden gold" statistic={goldAccuracy} format={formatPercent} unit="question" />
      <StatisticFigure title="With peers" statistic={withPeers} format={formatPercent} unit="solution" />
      <Figure
        title="Evidence for a pause"
        value={formatPercent(evidence)}
        badge={
          <Meter label="Of the test's limit" parts={[{ share: evidence, tone: STATUS_TONES[status] }]} />
        }
      >
        Each miss on hidden gold adds to it, and each agreement takes away.
      </Figure>
    </div>
  );
}
