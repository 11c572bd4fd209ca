import type { ImportSummary } from "@stepmark/core";
import { heldOutProblems, imports, param, write } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { fillMissingProblemFields, requestGrades } from "../queue/change-solution.ts";
import { emitEvent, emitReviewNeeded } from "../store/events.ts";
import { correctAnswer } from "./correct-answers.ts";
import { findMoves } from "./find-moves.ts";
import { logImport } from "./import-log.ts";
import type { ImportRun } from "./import-run.ts";

/** The one commit that makes an import visible. */
export function publishImport(run: ImportRun, actor: string, summary: ImportSummary): void {
  const { db, origin, heldOut, fieldsForProblemsWithoutSolutions, lateAnswers } = run;
  const moves = findMoves(run);
  const holdOut = db
    .insert(heldOutProblems)
    .values({ projectId: origin.projectId, problemId: param("problemId") })
    .onConflictDoNothing()
    .prepare();
  write(db, () => {
    db.update(imports).set({ hidden: false }).where(eq(imports.id, origin.importId)).run();
    for (const problemId of heldOut) holdOut.run({ problemId });
    for (const [id, gaps] of fieldsForProblemsWithoutSolutions) fillMissingProblemFields(db, id, gaps);
    for (const [id, expectedAnswer] of lateAnswers) requestGrades(db, id, expectedAnswer);
    if (run.options.correctAnswers)
      for (const correction of run.corrections.values()) correctAnswer(db, correction);
    logImport(run, actor, summary, moves);
    const { fileName, problems, solutions, queued, annotations } = summary;
    emitEvent(db, origin.projectId, "import.finished", {
      import: origin.importId,
      by: actor,
      fileName,
      as: run.options.as,
      problems,
      solutions,
      queued,
      annotations,
    });
    if (annotations > 0) emitReviewNeeded(db, origin.projectId);
  });
}
