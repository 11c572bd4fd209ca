/**
 * For each N, the exact chance that the best-scored of N samples, drawn without replacement, is correct.
 * Tied samples share the win. No N may exceed the number of samples.
 */
export function expectedBest(samples: { score: number; correct: boolean }[], ns: number[]): number[] {
  // Typed arrays sort without calling back, which is several times faster.
  const ascending = new Float64Array(samples.map(({ score }) => score)).sort();
  const right = new Float64Array(samples.filter(({ correct }) => correct).map(({ score }) => score)).sort();
  const ties: { size: number; correct: number }[] = [];
  for (let at = ascending.length - 1, rightAt = right.length - 1; at >= 0; ) {
    const score = ascending[at--];
    const tie = { size: 1, correct: 0 };
    for (; at >= 0 && ascending[at] === score; at--) tie.size++;
    for (; rightAt >= 0 && right[rightAt] === score; rightAt--) tie.correct++;
    ties.push(tie);
  }
  return ns.map((n) => {
    let chance = 0;
    let left = samples.length;
    // The chance that no sample ranked so far is drawn: C(left, n) / C(all, n).
    let noneDrawn = 1;
    for (const { size, correct } of ties) {
      // What is left is too small to change the sum.
      if (chance + noneDrawn === chance) break;
      const before = noneDrawn;
      for (let passed = 0; passed < size; passed++, left--) noneDrawn *= Math.max(0, left - n) / left;
      chance += ((before - noneDrawn) * correct) / size;
    }
    return Math.min(1, chance);
  });
}
