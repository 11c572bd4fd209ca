import { type AnnotatorQuality, formatNumber, plural, type SolutionFilter } from "@stepmark/core";
import type { ReactElement } from "react";
import { Notice } from "../../components/notice.tsx";
import { SolutionsLink } from "../../components/solutions-link.tsx";

/** Explains an annotator's flags (too fast, gives up), with links to the work concerned. */
export function FlagNotices({ annotator }: { annotator: AnnotatorQuality }): ReactElement {
  const { name: person, flags, annotations, giveUps, tooFast } = annotator;
  const ofAll = (count: number): string => `${formatNumber(count)} of ${plural(annotations, "task")}`;
  const work = (title: string, filter: SolutionFilter): ReactElement => (
    <SolutionsLink filter={{ annotator: person, asOnQuality: true, ...filter }} className="button">
      {title}
    </SolutionsLink>
  );
  return (
    <>
      {flags.includes("fast") && (
        <Notice
          tone="warn"
          title={`${person} submitted ${ofAll(tooFast)} faster than anyone could read them.`}
          actions={work("See the work", { tooFast: true })}
        >
          That is in under two seconds, or at over 100 characters a second as far as the last step rated.
        </Notice>
      )}
      {flags.includes("gives-up") && (
        <Notice
          tone="warn"
          title={`${person} gave up on ${ofAll(giveUps)}, or reported them as bad problems.`}
          actions={
            <>
              {work("See the give-ups", { finishReason: "give_up" })}
              {work("See the reports", { finishReason: "bad_problem" })}
            </>
          }
        />
      )}
    </>
  );
}
