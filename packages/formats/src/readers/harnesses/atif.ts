import { posix } from "node:path";
import type { JsonObject, StepRecord } from "@stepmark/core";
import { underCall } from "../../traces/agents.ts";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { toStep } from "../../traces/dialects.ts";
import { splitRows, type TraceFile } from "../../traces/find-traces.ts";
import { asText, firstText, objectOf, objectsOf, withoutNulls } from "../../traces/loose-json.ts";
import { omit } from "../fields.ts";
import type { Count } from "../reader.ts";

const STEP_KEYS = ["step_id", "source", "message", "observation"];

const resultsOf = (step: JsonObject): JsonObject[] => objectsOf(objectOf(step.observation).results);

const referencesIn = (run: JsonObject): JsonObject[] =>
  objectsOf(run.steps)
    .flatMap(resultsOf)
    .flatMap((result) => objectsOf(result.subagent_trajectory_ref));

export const atif = defineTraceFormat({
  name: "atif",
  title: "ATIF (Harbor)",
  matches: (record) => asText(record.schema_version).startsWith("ATIF-") && Array.isArray(record.steps),
  findTraces: (file) =>
    splitRows(file, async (run) => {
      // Harbor writes the verifier's reward one folder up.
      const [trial] = await file.linked("../result.json");
      const rewards = objectOf(objectOf(trial?.verifier_result).rewards);
      const found = withoutNulls({
        reward: rewards.reward ?? Object.values(rewards)[0],
        task_name: trial?.task_name,
      });
      return [{ ...found, ...(await withLinkedRuns(run, file, ".", new Set())) }];
    }),
  read(run, count) {
    const { tool_definitions: tools, ...agent } = objectOf(run.agent);
    const extra = objectOf(run.extra);
    const steps = readRun(run, count);
    if (run.continued_trajectory_ref)
      count("continued in a file that was not imported with it. Import their folder.");
    const named = referencesIn(run).map((reference) => reference.trajectory_id);
    const unplaced = objectsOf(run.subagent_trajectories).filter(
      ({ trajectory_id: id }) => !id || !named.includes(id),
    );
    if (unplaced.length > 0)
      count(
        'had a sub-agent that no step refers to. It is not shown, and is kept as "subagent_trajectories".',
      );
    return {
      steps,
      task: steps.some((step) => step.role === "user" && !step.parentCallId)
        ? undefined
        : firstText(extra.instruction, extra.task),
      name: run.task_name ?? run.session_id,
      reward: run.reward,
      tools,
      rest: {
        ...omit(run, ["steps"]),
        agent,
        model: agent.model_name,
        subagent_trajectories: unplaced.length > 0 ? unplaced : null,
      },
    };
  },
});

/** Takes in the files that a run refers to: its sub-agents' as `trajectory` in each reference, and its continuation. */
async function withLinkedRuns(
  run: JsonObject,
  file: TraceFile,
  folder: string,
  seen: Set<string>,
): Promise<JsonObject> {
  async function load(path: string | undefined): Promise<JsonObject | undefined> {
    const full = path && posix.join(folder, path);
    if (!full || seen.has(full)) return undefined;
    seen.add(full);
    const [linked] = await file.linked(full);
    return linked && withLinkedRuns(linked, file, posix.dirname(full), seen);
  }
  for (const reference of referencesIn(run)) {
    const embedded = objectsOf(run.subagent_trajectories).find(
      ({ trajectory_id: id }) => id && id === reference.trajectory_id,
    );
    reference.trajectory =
      (embedded
        ? await withLinkedRuns(embedded, file, folder, seen)
        : await load(firstText(reference.trajectory_path))) ?? null;
  }
  const next = await load(firstText(run.continued_trajectory_ref));
  if (!next) return run;
  const later = objectsOf(next.steps).filter((step) => !step.is_copied_context);
  return {
    ...run,
    steps: [...objectsOf(run.steps), ...later],
    continued_trajectory_ref: next.continued_trajectory_ref ?? null,
  };
}

function readRun(run: JsonObject, count: Count): StepRecord[] {
  const agent = firstText(objectOf(run.agent).name);
  return objectsOf(run.steps).flatMap((given) => {
    const tool_calls = objectsOf(given.tool_calls).map(
      ({ tool_call_id: id = null, function_name: name = null, ...call }) => ({ ...call, id, name }),
    );
    const step = toStep(
      { ...omit(given, STEP_KEYS), role: given.source ?? null, content: given.message ?? null, tool_calls },
      count,
    );
    if (step.role === "assistant" && agent) step.agent = agent;
    const results = resultsOf(given);
    // Results that name no call answer, in order, the calls that no result names.
    const unnamed = (step.toolCalls ?? []).filter(({ id }) =>
      results.every((each) => each.source_call_id !== id),
    );
    const callIdOf = (result: JsonObject): string | undefined =>
      firstText(result.source_call_id) ?? unnamed.shift()?.id;
    return [step, ...results.flatMap((result) => readResult(result, step, callIdOf(result), count))];
  });
}

function readResult(
  result: JsonObject,
  step: StepRecord,
  callId: string | undefined,
  count: Count,
): StepRecord[] {
  const steps = objectsOf(result.subagent_trajectory_ref).flatMap(({ trajectory, ...reference }) => {
    if (!trajectory) {
      count("had a sub-agent whose file was not imported with it. Import their folder.");
      step.extra = {
        ...step.extra,
        subagent_trajectory_ref: [...objectsOf(step.extra?.subagent_trajectory_ref), reference],
      };
      return [];
    }
    const run = objectOf(trajectory);
    const own = readRun(
      { ...run, steps: objectsOf(run.steps).filter((each) => !each.is_copied_context) },
      count,
    );
    if (callId) return underCall(own, callId, "sub-agent");
    // The harness itself started it, to summarise the history say.
    const id = `sub-agent-${asText(reference.session_id ?? reference.trajectory_id ?? reference.trajectory_path)}`;
    step.toolCalls = [
      ...(step.toolCalls ?? []),
      { id, name: "sub-agent", arguments: asText(reference.extra ?? {}) },
    ];
    return underCall(own, id, "sub-agent");
  });
  if ((result.content ?? null) === null) return steps;
  return [
    ...steps,
    toStep({ role: "tool", content: result.content ?? null, tool_call_id: callId ?? null }, count),
  ];
}
