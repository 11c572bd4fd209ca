import { Readable } from "node:stream";
import { importOptionsSchema } from "@stepmark/core";
import { problems, visible } from "@stepmark/db";
import { findFinalAnswer } from "@stepmark/scoring";
import { and, eq } from "drizzle-orm";
import { importFile } from "../../imports/import-file.ts";
import { removeUpload, saveUpload, uploadPath } from "../../imports/uploads.ts";
import { CallFailed } from "../../llm/call-failed.ts";
import { fillPrompt } from "../../llm/prompts.ts";
import { afterThinking } from "../../llm/read-completion.ts";
import { findReply, replyHashes } from "../replies.ts";
import type { Item, RunContext, RunKindSpec, Target } from "./run-kind.ts";
import { readFinalAnswer } from "./solution-items.ts";

const FIELDS = { id: "id", problem: "problem", solution: "solution", answer: "answer", expectedAnswer: null };

/** Samples solutions, and hands them to the importer, which splits, grades and pools them all or not at all. */
export const generate: RunKindSpec = {
  targets: ({ db, project, options }) =>
    db
      .select({ id: problems.id, problemId: problems.id })
      .from(problems)
      .where(and(eq(problems.projectId, project.id), visible(problems)))
      .orderBy(problems.id)
      .limit(options.limit ?? Number.MAX_SAFE_INTEGER)
      .all(),

  item(context, id): Item<void> | null {
    const problem = loadProblem(context, id);
    if (!problem) return null;
    return {
      prompts: [problem.prompt],
      samples: context.options.samples,
      read(reply) {
        if (!afterThinking(reply).trim()) throw new CallFailed("empty", "The reply holds only thinking.");
        // A problem with no expected answer, such as a proof, may have no final answer either.
        if (problem.expectedAnswer !== null) readFinalAnswer(reply);
      },
    };
  },

  async finish(context, targets, job) {
    const { db, project, model } = context;
    const { upload, bytes } = await saveUpload(db, Readable.from(sampleLines(context, targets)));
    try {
      if (bytes === 0) return 0;
      const options = importOptionsSchema.parse({
        as: "pool",
        format: "table",
        fields: FIELDS,
        split: context.options.split,
      });
      const file = { path: uploadPath(db, upload), fileName: `the samples of ${model.name}`, options };
      return (await importFile(db, project, file, job)).records;
    } finally {
      removeUpload(db, upload);
    }
  },
};

function loadProblem(
  { db, template }: RunContext,
  id: number,
): { text: string; expectedAnswer: string | null; prompt: string } | undefined {
  const problem = db.select().from(problems).where(eq(problems.id, id)).get();
  // A model is sent only text, and cannot solve a problem without its figure.
  if (!problem || problem.images) return undefined;
  return { ...problem, prompt: fillPrompt(template, { problem: problem.text }) };
}

/** A sample's id comes from what was asked, so importing it again adds nothing. */
function* sampleLines(context: RunContext, targets: Target[]): Generator<Buffer> {
  const generator = context.model.name;
  for (const { id } of targets) {
    const problem = loadProblem(context, id);
    if (!problem) continue;
    for (const hash of replyHashes(context, problem.prompt, context.options.samples)) {
      const reply = findReply(context, hash);
      if (!reply) continue;
      const answer = findFinalAnswer(afterThinking(reply.text));
      const solution = reply.thinking ? `<think>\n${reply.thinking}\n</think>\n\n${reply.text}` : reply.text;
      const line = {
        // Cut another way, a reply is another solution.
        id: [generator, hash.slice(0, 16), context.options.split].filter(Boolean).join("-"),
        problem: problem.text,
        solution,
        answer,
        generator,
      };
      yield Buffer.from(`${JSON.stringify(line)}\n`);
    }
  }
}
