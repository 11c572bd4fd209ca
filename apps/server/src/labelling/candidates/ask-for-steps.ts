import { UserError } from "@stepmark/core";
import type { Db, Model } from "@stepmark/db";
import { CallFailed } from "../../llm/call-failed.ts";
import { connect } from "../../llm/connect.ts";
import { fillPrompt, getPrompt } from "../../llm/prompts.ts";
import { afterThinking, wholeText } from "../../llm/read-completion.ts";
import type { Project } from "../../store/projects.ts";

/** Someone is waiting, so a call is short and is not tried again unless they ask. */
const CALL = { temperature: 1, maxTokens: 2048, timeout: 30 };

/** One call for each step wanted, since a server may ignore `n`. Some may fail while others give a step. */
export async function askForSteps(
  db: Db,
  project: Project,
  model: Model,
  { problem, before }: { problem: string; before: readonly string[] },
): Promise<{ steps: string[]; failures: string[] }> {
  const prompt = fillPrompt(getPrompt(db, project.id, "step").text, {
    problem,
    steps: before.join("\n\n") || "(none yet)",
  });
  const steps: string[] = [];
  const failures: string[] = [];
  const call = async (): Promise<void> => {
    try {
      const client = await connect(model, { ...CALL, signal: new AbortController().signal });
      steps.push(readStep(wholeText(await client.chat([{ role: "user", content: prompt }]))));
    } catch (error) {
      if (!(error instanceof CallFailed || error instanceof UserError)) throw error;
      failures.push(error.message);
    }
  };
  await Promise.all(Array.from({ length: project.settings["model.candidates"] }, call));
  return { steps, failures };
}

const NUMBERED = /^[ \t#*]*Step \d+\**[:.](?!\d)\**/im;

/** A model may number its step, and run on into the next. Paragraphs are kept, since a formula can be one. */
function readStep(reply: string): string {
  const step = afterThinking(reply)
    .split(NUMBERED)
    .find((part) => part.trim());
  if (!step) throw new CallFailed("empty", "The reply holds no step.");
  return step.trim();
}
