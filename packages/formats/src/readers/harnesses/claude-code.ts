import type { JsonObject, StepRecord } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import { underCall } from "../../traces/agents.ts";
import { defineTraceFormat } from "../../traces/define-format.ts";
import { mergeTurn, toStep } from "../../traces/dialects.ts";
import { gatherRows, type TraceFile } from "../../traces/find-traces.ts";
import { asText, firstText, objectOf, objectsOf } from "../../traces/loose-json.ts";
import type { Count } from "../reader.ts";
import { abandonedLines, isTurn, sideChains } from "./claude-code-tree.ts";

/** What the program writes in the user's name. */
const NOTICE =
  /^\s*(?:<(?:local-command-\w+|command-(?:name|message)|bash-\w+|task-notification)>|Caveat: The messages below|\[Request interrupted)/;
const ASIDE = /<(system-reminder|ide_\w+)>.*?<\/\1>/gs;

export const claudeCode = defineTraceFormat({
  name: "claude-code",
  title: "Claude Code",
  matches: (line) =>
    (isTurn(line) && ["uuid", "sessionId", "session_id"].some((key) => key in line)) ||
    (line.type === "summary" && "leafUuid" in line) ||
    line.type === "file-history-snapshot",
  findTraces: (file) =>
    gatherRows(
      file,
      (line) => [["", line]],
      (lines) => withSubAgents(lines, file),
    ),
  read(value, count) {
    // A resumed session repeats lines.
    const lines = [...new Map(objectsOf(value.lines).map((line) => [line.uuid ?? line, line])).values()];
    const { main, chains } = sideChains(lines);
    const abandoned = abandonedLines(main);
    if (abandoned.size > 0)
      count('had turns that were rewound. They are not shown, and are kept as "rewound".');
    const steps = readLines(
      main.filter((line) => !abandoned.has(line)),
      count,
    );
    const started = new Set<string>();
    for (const chain of chains) insertSubAgent(steps, chain, started, count);

    const prompts = steps.filter((step) => step.role === "user" && !step.parentCallId);
    const commands = steps.map((step) =>
      /<command-name>(.*?)<.*<command-args>(.*?)<\/command-args>/s.exec(step.text),
    );
    const first = lines.find(isTurn) ?? {};
    const rewound = [...abandoned].filter(isTurn).map((line) => line.message ?? null);
    return {
      steps,
      task: firstText(prompts[0]?.text.replace(ASIDE, ""), commands.findLast(Boolean)?.slice(1).join(" ")),
      name: first.sessionId ?? first.session_id,
      rest: {
        session_id: first.sessionId ?? first.session_id,
        version: first.version,
        cwd: first.cwd,
        git_branch: first.gitBranch,
        model: lines.map((line) => objectOf(line.message).model).find(Boolean),
        summary: lines.find((line) => line.type === "summary")?.summary,
        rewound: rewound.length > 0 ? rewound : null,
      },
    };
  },
});

/** Newer versions write each sub-agent's lines to a file of its own. */
async function withSubAgents(own: JsonObject[], file: TraceFile): Promise<JsonObject> {
  let lines = own;
  for (const { toolUseResult, sessionId } of own) {
    if (!isObject(toolUseResult) || !toolUseResult.agentId) continue;
    const name = `agent-${asText(toolUseResult.agentId)}.jsonl`;
    lines = lines.concat(
      await file.linked(`${asText(sessionId)}/subagents/${name}`),
      await file.linked(name),
    );
  }
  return { lines };
}

function readLines(lines: JsonObject[], count: Count): StepRecord[] {
  const steps: StepRecord[] = [];
  const replies = new Map<string | undefined, StepRecord>();
  for (const line of lines.filter(isTurn)) {
    const message = objectOf(line.message);
    const step = toStep({ role: line.type ?? null, content: message.content ?? null }, count);
    const isNotice =
      line.isMeta || line.isCompactSummary || NOTICE.test(step.text) || !step.text.replace(ASIDE, "").trim();
    if ((step.role === "user" && isNotice) || line.isApiErrorMessage) step.role = "system";
    const id = firstText(message.id);
    const reply = step.role === "assistant" && id ? replies.get(id) : undefined;
    if (reply) mergeTurn(reply, step);
    else steps.push(step);
    if (!reply && step.role === "assistant") replies.set(id, step);
  }
  return steps;
}

/** Puts a sub-agent's steps before the result of its call: the one that it names, or that gave its prompt. */
function insertSubAgent(steps: StepRecord[], lines: JsonObject[], started: Set<string>, count: Count): void {
  const own = readLines(lines, count);
  const calls = steps.flatMap((step) => step.toolCalls ?? []).filter(({ id }) => id && !started.has(id));
  const call =
    calls.find(({ id }) => id === lines[0]?.parent_tool_use_id) ??
    calls.find((each) => asText(objectOf(each.arguments).prompt).trim() === (own[0]?.text.trim() || null)) ??
    calls.find(({ name }) => name === "Task" || name === "Agent");
  if (!call?.id) {
    if (own.length > 0) count("had a sub-agent that no call started. Its turns are at the end.");
    steps.push(...own.map((step) => ({ ...step, agent: "sub-agent" })));
    return;
  }
  started.add(call.id);
  const result = steps.findIndex((step) => step.toolResults?.some(({ callId }) => callId === call.id));
  const agent = firstText(objectOf(call.arguments).subagent_type) ?? "sub-agent";
  steps.splice(result < 0 ? steps.length : result, 0, ...underCall(own, call.id, agent));
}
