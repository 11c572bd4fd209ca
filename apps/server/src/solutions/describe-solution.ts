import { momentOf, type SolutionDetail } from "@stepmark/core";
import {
  annotations,
  contests,
  countRows,
  type Db,
  golds,
  imports,
  revisions,
  samples,
  visible,
} from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { explainWeighing } from "../quality/weights/describe-weights.ts";
import { loadConsensus } from "../queue/solution-facts.ts";
import { gradeSolution } from "../store/grade-answers.ts";
import type { Project } from "../store/projects.ts";
import { getSolution, loadReferenceSolution, loadTask } from "../store/solutions.ts";
import { labelerNames } from "../store/users.ts";
import { actionsOn } from "./change-in-bulk.ts";

const SAMPLES_SHOWN = 100;

export function describeSolution(db: Db, project: Project, id: number): SolutionDetail {
  const solution = getSolution(db, project.id, id);
  const itsSamples = and(eq(samples.solutionId, id), visible(samples));
  // Graded as selection grades it. A sample with no grade of its own has its solution's.
  const isCorrect = gradeSolution(db, solution);
  return {
    ...solution,
    isCorrect,
    task: loadTask(db, id, { project: project.name }),
    referenceSolution: loadReferenceSolution(db, solution),
    actions: actionsOn(db, project, id),
    gold: db.select().from(golds).where(eq(golds.solutionId, id)).get() ?? null,
    consensus: loadConsensus(db, project, solution),
    weighing: explainWeighing(db, project, solution),
    annotations: describeAnnotations(db, id),
    sampleCount: countRows(db, samples, itsSamples),
    samples: db
      .select({
        id: samples.key,
        fileName: imports.fileName,
        answer: samples.answer,
        isCorrect: samples.isCorrect,
        metadata: samples.metadata,
      })
      .from(samples)
      .leftJoin(imports, eq(imports.id, samples.importId))
      .where(itsSamples)
      .orderBy(samples.id)
      .limit(SAMPLES_SHOWN)
      .all()
      .map((sample) => ({ ...sample, isCorrect: sample.isCorrect ?? isCorrect })),
  };
}

function describeAnnotations(db: Db, solutionId: number): SolutionDetail["annotations"] {
  const nameOf = labelerNames(db);
  const rows = db
    .select({ annotation: annotations, revision: revisions, contest: contests.note })
    .from(annotations)
    .innerJoin(revisions, eq(revisions.annotationId, annotations.id))
    .leftJoin(contests, eq(contests.annotationId, annotations.id))
    .where(and(eq(annotations.solutionId, solutionId), visible(annotations)))
    .orderBy(annotations.id, revisions.number)
    .all();
  const described = new Map<number, SolutionDetail["annotations"][number]>();
  for (const { annotation, revision, contest } of rows) {
    const entry = described.get(annotation.id) ?? {
      ...annotation,
      name: nameOf(annotation.labeler),
      imported: annotation.importId !== null,
      contest,
      revisions: [],
    };
    entry.revisions.push({ ...revision, at: momentOf(revision.timestamp) ?? null });
    described.set(annotation.id, entry);
  }
  return [...described.values()];
}
