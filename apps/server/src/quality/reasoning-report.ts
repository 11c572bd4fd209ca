import {
  errorChainsOf,
  hasLinks,
  hasTags,
  plural,
  type ReasoningReport,
  rulesOf,
  type StepLabel,
} from "@stepmark/core";
import { countRows, type Db, inPages, solutions, visible } from "@stepmark/db";
import { decideSolution } from "@stepmark/quality";
import { ClusteredShare } from "@stepmark/scoring";
import { and, eq, gt } from "drizzle-orm";
import { loadSolutionFacts } from "../queue/solution-facts.ts";
import { generatorFinder } from "../store/generators.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { defineReport } from "../store/reports/compute-report.ts";

type Row = ReasoningReport["generators"][number];

const NO_REDUNDANT_TAG = { value: null, why: 'The project has no step tag "redundant".' };

/** One generator's figures so far. */
class GeneratorTally {
  private readonly counts = { solutions: 0, withoutLinks: 0, withoutTags: 0 };
  private readonly corrected = new ClusteredShare();
  private readonly followed = new ClusteredShare();
  private readonly tags: Map<string, ClusteredShare>;

  constructor(tags: readonly string[]) {
    this.tags = new Map(tags.map((tag) => [tag, new ClusteredShare()]));
  }

  add(steps: readonly StepLabel[]): void {
    this.counts.solutions++;
    if (hasLinks(steps)) {
      const errors = errorChainsOf(steps);
      this.corrected.add(errors.filter((error) => error.correctedBy.length > 0).length, errors.length);
      this.followed.add(errors.filter((error) => error.steps.length > 1).length, errors.length);
    } else this.counts.withoutLinks++;
    if (hasTags(steps)) {
      const rated = steps.filter(({ rating }) => rating !== null);
      for (const [tag, share] of this.tags)
        share.add(rated.filter(({ tags }) => tags?.includes(tag)).length, rated.length);
    } else if (this.tags.size > 0) this.counts.withoutTags++;
  }

  figures(): Omit<Row, "generator"> {
    const noErrors = "No finished solution has an error with links.";
    const tags = [...this.tags].map(([tag, share]) => ({
      tag,
      share: share.statistic("No finished solution was labelled with tags."),
    }));
    return {
      ...this.counts,
      corrected: this.corrected.statistic(noErrors),
      followed: this.followed.statistic(noErrors),
      redundant: tags.find(({ tag }) => tag.toLowerCase() === "redundant")?.share ?? NO_REDUNDANT_TAG,
      tags,
    };
  }
}

/** What came of each generator's errors, and how its steps were tagged, by the consensus on finished solutions. */
function reportReasoning(db: Db, project: Project, job: Pick<JobContext, "report">): ReasoningReport {
  const { tags } = rulesOf(project);
  const finished = and(eq(solutions.projectId, project.id), eq(solutions.state, "done"), visible(solutions));
  const total = countRows(db, solutions, finished);
  const page = (after: number) =>
    db
      .select()
      .from(solutions)
      .where(and(finished, gt(solutions.id, after)))
      .orderBy(solutions.id)
      .limit(500)
      .all();
  const generatorsOf = generatorFinder(db);
  const tallies = new Map<string | null, GeneratorTally>();
  let read = 0;
  for (const solution of inPages(page)) {
    job.report(++read / total, () => `Read ${plural(read, "solution")}`);
    const { consensus } = decideSolution(loadSolutionFacts(db, project, solution));
    if (!consensus) continue;
    for (const generator of generatorsOf(solution.id)) {
      const tally = tallies.get(generator) ?? new GeneratorTally(tags);
      tallies.set(generator, tally);
      tally.add(consensus.labels.steps);
    }
  }
  const generators = [...tallies].map(([generator, tally]) => ({ generator, ...tally.figures() }));
  return { generators: generators.sort((a, b) => (a.generator ?? "").localeCompare(b.generator ?? "")) };
}

export const reasoningReport = defineReport("reasoning", reportReasoning);
