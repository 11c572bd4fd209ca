import { readAll } from "./files.ts";

/** A trace as one line for each step: `> ` under a call, then who spoke, (thinking), text, calls() and => results. */
export const outline = (record) =>
  record.steps.map((step) =>
    [
      step.parentCallId && ">",
      `${step.agent ? `${step.role}/${step.agent}` : step.role}:`,
      step.thinking && `(${step.thinking})`,
      step.text,
      ...(step.toolCalls ?? []).map((call) => `${call.name}${call.arguments}`),
      ...(step.toolResults ?? []).map(
        ({ name, text, isError }) => `${name ?? ""}${isError ? "!" : "="}> ${text}`,
      ),
    ]
      .filter(Boolean)
      .join(" "),
  );

/** Reads a file that must be in this format and have no invalid trace. */
export async function readTraces(format: string, content: unknown) {
  const file = await readAll(
    typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content, null, 1),
  );
  if (file.format !== format || file.invalid.length > 0)
    throw new Error(JSON.stringify([file.format, file.invalid]));
  const [record] = file.records;
  return { ...file, record, steps: outline(record), warnings: file.warnings().join("\n") };
}
