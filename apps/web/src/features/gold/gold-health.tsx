import {
  capitalised,
  formatNumber,
  formatPercent,
  type GoldSummary,
  type Guess,
  plural,
  type Settings,
} from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card, Figure } from "../../components/card.tsx";
import { Notice } from "../../components/notice.tsx";
import { SolutionsLink } from "../../components/solutions-link.tsx";
import { Table } from "../../components/table.tsx";
import { GOLD_USE_NAMES } from "../../lib/names.ts";

function guessesOf({ guesses }: GoldSummary): (Guess & { use: "screening" | "gold" })[] {
  return (["screening", "gold"] as const).flatMap((use) => guesses[use].map((guess) => ({ ...guess, use })));
}

export function GoldWarnings({ summary }: { summary: GoldSummary }): ReactElement {
  return (
    <>
      {guessesOf(summary)
        .filter(({ passes }) => passes)
        .map(({ use, strategy, agreed, of }) => (
          <Notice
            key={use + strategy}
            tone="warn"
            title={`Answering "${strategy}" would pass ${use === "gold" ? "the hidden gold" : "screening"} without reading.`}
          >
            It agrees on {agreed} of {plural(of, "question")}. Add questions with other verdicts.
          </Notice>
        ))}
      {summary.tells.length > 0 && (
        <Notice tone="warn" title="Annotators could tell hidden gold from real work.">
          {[
            ...summary.tells,
            "Gold made from the project's own solutions does not stand out like this.",
          ].join("\n")}
        </Notice>
      )}
    </>
  );
}

export function GoldFigures({
  summary: { active, supply },
  settings,
}: {
  summary: GoldSummary;
  settings: Settings;
}): ReactElement {
  const examLength = settings["screening.questions"];
  const least = supply.leastUnseen;
  const unseen = least?.unseen ?? active.gold;
  return (
    <div className="columns">
      <Figure
        title="Screening"
        value={formatNumber(active.screening)}
        badge={active.screening > 0 && active.screening < examLength && <Badge tone="bad">too few</Badge>}
      >
        {active.screening === 0
          ? "Screening is off until there are questions for it."
          : `An exam takes ${examLength}; ${2 * examLength} allow a retake on unseen ones.`}
        {active.practice > 0 &&
          ` ${plural(active.practice, "practice question comes", "practice questions come")} first.`}
      </Figure>
      <Figure
        title="Hidden gold"
        value={formatNumber(active.gold)}
        badge={
          unseen < supply.needed && <Badge tone="warn">{formatNumber(supply.needed - unseen)} short</Badge>
        }
      >
        {supply.needed === 0
          ? "The queue needs none for now."
          : `The rest of the queue needs ${formatNumber(supply.needed)} unseen, at ${formatPercent(settings["gold.share"])} with ${plural(Math.max(1, supply.annotators), "annotator")}.`}
      </Figure>
      <Figure title="Left unseen" value={formatNumber(unseen)}>
        {least
          ? `For ${least.name}, who has the fewest${least.tasks === null ? "" : `: about ${plural(least.tasks, "task")}`}. `
          : "Nobody is at work yet. "}
        {supply.unchecked > 0 && (
          <SolutionsLink filter={{ unchecked: true }}>
            {plural(supply.unchecked, "unchecked annotation")}
          </SolutionsLink>
        )}
      </Figure>
    </div>
  );
}

export function Guessing({ summary }: { summary: GoldSummary }): ReactElement | null {
  const rows = guessesOf(summary);
  if (rows.length === 0) return null;
  return (
    <Card title="What guessing would score">
      <Table
        label="Guessing"
        rows={rows}
        rowKey={(row) => row.use + row.strategy}
        columns={[
          { title: "On", fit: "nowrap", cell: (row) => GOLD_USE_NAMES[row.use] },
          { title: "Answer", cell: (row) => capitalised(row.strategy) },
          {
            title: "Agrees",
            fit: "end",
            cell: (row) => `${formatNumber(row.agreed)} of ${formatNumber(row.of)}`,
          },
          {
            title: "Result",
            fit: "end",
            cell: (row) => (
              <Badge tone={row.passes ? "bad" : "good"}>{row.passes ? "Would pass" : "Caught"}</Badge>
            ),
          },
        ]}
      />
      <p className="muted small">
        A guesser gives the same answer every time, and should be caught. Of the step numbers, only the one
        that would score best is shown.
      </p>
    </Card>
  );
}
