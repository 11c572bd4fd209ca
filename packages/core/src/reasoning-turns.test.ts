import { expect, test } from "vitest";
import { reasoningTurnOf } from "./reasoning-turns.ts";

test.each([
  ["Wait, that gives 12.", "doubt"],
  ["But wait—is 1 a prime?", "doubt"],
  ["Hmm. The sign is off.", "doubt"],
  ["但是，等等，这里算错了。", "doubt"],
  ["Alternatively, count the complement.", "alternative"],
  ["Okay, let's try a different route.", "alternative"],
  ["我们换一种思路。", "alternative"],
  ["Let me just double-check the sum.", "check"],
  ["让我再检查一遍。", "check"],
  ["\n**Final Answer**\n49", "conclusion"],
  ["So the answer is 49.", "conclusion"],
  ["综上，答案是49。", "conclusion"],
  ["但是这样会不会漏掉负数？", "doubt"],
  ["让我再想想有没有别的办法。", "alternative"],
  ["再代入验证一下。", "check"],
  ["看来答案就是49。", "conclusion"],
  ["代入 x = 2，得 y = 5。", null],
  ["Waiting times are exponential.", null],
  ["Checkers stand on dark squares.", null],
  ["So 3 divides n. Wait, no.", null],
  ["Let me write n = 3k.", null],
  ["不对称的情形有三种。", null],
  ["", null],
])("%j opens with %s", (text, turn) => {
  expect(reasoningTurnOf(text)).toBe(turn);
});
