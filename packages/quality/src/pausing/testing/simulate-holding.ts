import { seededRandom } from "@stepmark/core";
import { cusumLevel, nextCusum } from "../cusum.ts";
import { lastVouchingAnswer } from "../vouched-work.ts";

/**
 * Each person does `goodTasks` real tasks at 90%, and then works at 45% until they are paused. A tenth of their
 * assignments are gold. Gives how many of each person's good and careless tasks still count afterwards.
 */
export function simulateHolding(goodTasks: number, people: number): { good: number; careless: number }[] {
  const random = seededRandom(`holding ${goodTasks}`);
  return Array.from({ length: people }, () => {
    const answers: boolean[] = [];
    const tasksBefore: number[] = [];
    for (let score = 0, tasks = 0; cusumLevel(score) !== "over"; ) {
      if (random() >= (cusumLevel(score) === "warned" ? 0.3 : 0.1)) {
        tasks++;
        continue;
      }
      const agreed = random() < (tasks < goodTasks ? 0.9 : 0.45);
      answers.push(agreed);
      tasksBefore.push(tasks);
      score = nextCusum(score, agreed, 0.75);
    }
    const counted = tasksBefore[lastVouchingAnswer(answers, 0.75)] ?? 0;
    return { good: Math.min(counted, goodTasks), careless: Math.max(0, counted - goodTasks) };
  });
}
