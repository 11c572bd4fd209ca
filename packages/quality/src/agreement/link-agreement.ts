import {
  errorChainsOf,
  hasLinks,
  hasTags,
  type Labels,
  NO_ERROR,
  type Statistic,
  type StepLabel,
} from "@stepmark/core";
import { addChoices, stepAlpha } from "./judgement-agreement.ts";
import type { Choices } from "./shared-steps.ts";
import { TableTally } from "./table-tally.ts";

export interface LinkStatistics {
  /** Null where nobody has made a link. Both are over the steps that two people call negative. */
  links: { follows: Statistic; corrected: Statistic } | null;
  tags: { tag: string; alpha: Statistic }[];
}

/** Nominal alpha for links and tags: whether a wrong step is a new error, whether it is corrected, and each tag. */
export class LinkAgreement {
  private links: { follows: TableTally; corrected: TableTally } | null = null;
  private readonly tags = new Map<string, TableTally>();

  /** `offered` are the project's tags. Leaving one off a step is an answer, even where nobody uses it. */
  constructor(offered: readonly string[]) {
    for (const tag of offered) this.tags.set(tag, new TableTally(2));
  }

  /** Takes each person's labels of one solution. */
  add(people: readonly Labels[]): void {
    const everyone = people.map(({ steps }) => steps);
    const linkers = everyone.filter((steps) => steps.some(({ rating }) => rating === -1) && hasLinks(steps));
    if (linkers.length > 0) {
      this.links ??= { follows: new TableTally(2), corrected: new TableTally(2) };
      addChoices(this.links.follows, linkers.map(follows));
      addChoices(this.links.corrected, linkers.map(corrected));
    }
    const taggers = everyone.filter(hasTags);
    if (taggers.length < 2) return;
    for (const [tag, tally] of this.tags) {
      const tagged = ({ rating, tags = [] }: StepLabel): number | null =>
        rating === null ? null : Number(tags.includes(tag));
      addChoices(
        tally,
        taggers.map((steps) => steps.map(tagged)),
      );
    }
  }

  statistics(): LinkStatistics {
    return {
      links: this.links && {
        follows: stepAlpha(this.links.follows),
        corrected: stepAlpha(this.links.corrected),
      },
      tags: [...this.tags].map(([tag, tally]) => ({ tag, alpha: stepAlpha(tally) })),
    };
  }
}

function follows(steps: readonly StepLabel[]): Choices {
  return steps.map(({ rating, followsFrom }) => (rating === -1 ? Number(followsFrom !== NO_ERROR) : null));
}

function corrected(steps: readonly StepLabel[]): Choices {
  const answers: (number | null)[] = steps.map(() => null);
  for (const chain of errorChainsOf(steps)) {
    for (const step of chain.steps) answers[step] = Number(chain.correctedBy.length > 0);
  }
  return answers;
}
