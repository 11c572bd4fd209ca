import { expect, it } from "vitest";
import { neededToPass } from "./screening.ts";

it("asks for the fewest agreements that reach the mark, as whole-number arithmetic gives it", () => {
  for (let questions = 1; questions <= 100; questions++) {
    for (let percent = 0; percent <= 100; percent++) {
      expect(neededToPass(questions, percent / 100)).toBe(Math.floor((questions * percent + 99) / 100));
    }
  }
});
