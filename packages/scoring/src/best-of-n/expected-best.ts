/**
 * For each N, the exact chance that the best-scored of N samples, drawn without replacement, is correct.
 * Tied samples share the win. No N may exceed the number of samples.
 */
export function expectedBest(samples: { score: number; correct: boolean }[], ns: number[]): number[] {
  const ranked = samples.toSorted((a, b) => (a.score === b.score ? 0 : b.score - a.score));
  const ties: { score: number; size: number; correct: number }[] = [];
  for (const { score, correct } of ranked) {
    const last = ties.at(-1);
    if (last?.score === score) {
      last.size++;
      last.correct += Number(correct);
    } else ties.push({ score, size: 1, correct: Number(correct) });
  }
  return ns.map((n) => {
    let chance = 0;
    let left = samples.length;
    // The chance that no sample ranked so far is drawn: C(left, n) / C(all, n).
    let noneDrawn = 1;
    for (const { size, correct } of ties) {
      const before = noneDrawn;
      for (let passed = 0; passed < size; passed++, left--) noneDrawn *= Math.max(0, left - n) / left;
      chance += ((before - noneDrawn) * correct) / size;
    }
    return Math.min(1, chance);
  });
}
