import { FAULTS } from "../../../runs/testing/scripted-server.ts";

/** Offers "Right 1", "Idle 1" and "Wrong 1" in turn for the first step, and so on. The third step has the answer, 7 if right. */
export function nextStepScript() {
  const turns = new Map();
  return (_index, { prompt }) => {
    const turn = turns.get(prompt) ?? 0;
    turns.set(prompt, turn + 1);
    const before = prompt.split("Steps so far:\n")[1];
    const number = before === "(none yet)" ? 1 : before.split("\n\n").length + 1;
    const kind = ["Right", "Idle", "Wrong"][turn % 3];
    const answer = number >= 3 && kind !== "Idle" ? `: $\\boxed{${kind === "Right" ? 7 : 8}}$` : "";
    return FAULTS.says(`${kind} ${number}${answer}`);
  };
}
