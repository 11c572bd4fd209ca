/** Where harnesses put the task among their instructions: the text before it, and the text after it. */
const WRAPPERS: [RegExp, RegExp][] = [
  [/<pr_description>\s*(?:Consider the following PR description:)?/, /<\/pr_description>/g],
  [/<issue(?:_description)?>/, /<\/issue(?:_description)?>/g],
  [/^ISSUE:\r?\n/m, /^INSTRUCTIONS:/gm],
  [/^Task Description:/m, /^Current terminal state:/gm],
  [/^Please solve this issue:/, /^You can execute bash commands/gm],
  [/^## My request for Codex:/m, /(?!)/g],
  [/^New task:\n/, /(?!)/g],
];

/** The task, without the instructions that a harness wraps round every task. */
export function unwrapTask(prompt: string): string {
  for (const [opening, closing] of WRAPPERS) {
    const found = opening.exec(prompt);
    if (!found) continue;
    const rest = prompt.slice(found.index + found[0].length);
    const task = rest.slice(0, [...rest.matchAll(closing)].at(-1)?.index).trim();
    if (task) return task;
  }
  return prompt.trim();
}
