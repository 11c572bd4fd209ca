import { annotations, type Db, goldAnswers, golds, inPages, revisions } from "@stepmark/db";
import { agreesWithGold, answerOf } from "@stepmark/quality";
import { and, eq, gt, inArray, isNotNull, sql } from "drizzle-orm";
import { replayGoldTest } from "../quality/pausing/gold-test.ts";
import { listMembers, updateMember } from "../store/members.ts";
import type { Project } from "../store/projects.ts";
import { differences } from "./differences.ts";
import type { Finding } from "./finding.ts";
import { intactProjects } from "./intact-projects.ts";

/** Every answer to gold is graded as the gold now stands, and each person's test is what their answers give. */
export function* checkGold(db: Db): Generator<Finding> {
  for (const project of intactProjects(db)) {
    yield* checkGrades(db, project);
    for (const member of listMembers(db, project.id)) {
      const { score } = replayGoldTest(db, project, member);
      if (Math.abs(score - member.cusum) > 1e-9)
        yield {
          text: `The gold test of ${member.name} in ${project.name} is at ${member.cusum.toFixed(3)} and should be at ${score.toFixed(3)}.`,
          repair: (db) => updateMember(db, member, { cusum: replayGoldTest(db, project, member).score }),
        };
    }
  }
}

function* checkGrades(db: Db, project: Project): Generator<Finding> {
  const page = db
    .select({ id: annotations.id, answer: goldAnswers, verdict: golds.verdict, labels: revisions.labels })
    .from(annotations)
    .innerJoin(revisions, and(eq(revisions.annotationId, annotations.id), eq(revisions.number, 1)))
    .leftJoin(goldAnswers, eq(goldAnswers.annotationId, annotations.id))
    .leftJoin(golds, eq(golds.solutionId, annotations.solutionId))
    .where(
      and(
        eq(annotations.projectId, project.id),
        gt(annotations.id, sql.placeholder("after")),
        isNotNull(annotations.assignmentId),
        inArray(annotations.kind, ["gold", "screening", "practice"]),
      ),
    )
    .orderBy(annotations.id)
    .limit(200)
    .prepare();
  for (const { id, answer, verdict, labels } of inPages((after) => page.all({ after }))) {
    const name = `The answer to gold in annotation ${id}`;
    if (!answer || !verdict) {
      yield `${name}: its ${answer ? "gold" : "grade"} is missing.`;
      continue;
    }
    const given = answerOf(labels);
    const graded = { ...given, agreed: agreesWithGold(given, verdict) };
    const wrong = differences(answer, graded);
    if (wrong)
      yield {
        text: `${name}: ${wrong}.`,
        repair: (db) => db.update(goldAnswers).set(graded).where(eq(goldAnswers.annotationId, id)).run(),
      };
  }
}
