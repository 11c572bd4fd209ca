import type { RunOptions } from "@stepmark/core";
import type { Db, Model } from "@stepmark/db";
import type { ModelClient } from "../../llm/connect.ts";
import type { Reply } from "../../llm/read-completion.ts";
import type { JobContext } from "../../store/jobs/run-job.ts";
import type { Project } from "../../store/projects.ts";

export interface RunContext {
  db: Db;
  project: Project;
  model: Model;
  options: RunOptions;
  /** The prompt, with its placeholders. */
  template: string;
  temperature: number;
}

/** What a run asks about one problem or solution, and what it makes of the replies. */
export interface Item<Reading = unknown> {
  /** Each is asked `samples` times. */
  prompts: string[];
  samples: number;
  /** How a prompt is sent. By default it is the user's message, and only a whole reply will do. */
  ask?(client: ModelClient, prompt: string): Promise<Reply>;
  /** Throws `CallFailed` for a reply that is of no use. */
  read(text: string, reply: Reply): Reading;
  /** Takes each prompt's usable replies, in a transaction. Returns whether they made a result. */
  store?(readings: Reading[][]): boolean;
}

export interface Target {
  id: number;
  problemId: number;
  hasPictures?: boolean;
}

export interface RunKindSpec {
  /** In order of problem, since only the items of one problem can share a prompt. */
  targets(context: RunContext): Target[];
  /** Null for a target that the run cannot use. */
  item(context: RunContext, id: number): Item | null;
  /** For a kind that stores its results in one go, from the stored replies. Returns their number. */
  finish?(context: RunContext, targets: Target[], job: JobContext): Promise<number>;
}
