import { formatPercent, plural, type Statistic, wilson } from "@stepmark/core";

export interface SpotCheck {
  /** Each check was drawn uniformly from what was finished at this moment. */
  drawnAt: number;
  /** When the solution that it fell on was finished. */
  finishedAt: number;
  /** `undecided`: the checker differed, and no second reviewer has said who was right. */
  verdict: "right" | "wrong" | "undecided";
  /** Whether the checker differed from the verdict. */
  differed: boolean;
}

export interface SpotCheckSample {
  checks: readonly SpotCheck[];
  /** When each of the export's unchecked solutions was finished. */
  unchecked: readonly number[];
  /** The export's other solutions. A check has confirmed each, or had it corrected. */
  checked: number;
}

export interface ExportErrorRate {
  rate: Statistic;
  undecided: number;
  /** Solutions of the export that were finished after the last check was drawn. */
  uncovered: number;
  /** For some widths narrower than the interval's, about how many more checks would reach each. */
  moreChecks: { width: number; checks: number }[];
}

const WIDTHS = [0.2, 0.1, 0.04, 0.02];

/** Estimates the share of wrong verdicts in the training export as it stands. */
export function estimateExportErrorRate(sample: SpotCheckSample): ExportErrorRate {
  const { checks, unchecked, checked } = sample;
  const chanceOf = chanceOfBeingChecked(sample);
  const chances = unchecked.map(chanceOf);
  const uncovered = chances.filter((chance) => chance === 0).length;
  const size = unchecked.length + checked;

  // A check stands for more solutions the less likely it was to be drawn: Hájek's estimator.
  const weights = { right: 0, wrong: 0, undecided: 0 };
  for (const { verdict, finishedAt } of checks) weights[verdict] += 1 / chanceOf(finishedAt);
  const total = weights.right + weights.wrong + weights.undecided;
  const [wrong, open] = [weights.wrong / (total || 1), weights.undecided / (total || 1)];
  const undecided = checks.filter(({ verdict }) => verdict === "undecided").length;
  // Undecided differences are expected to go as the decided ones have.
  const decidedDifferences = checks.filter(({ differed }) => differed).length - undecided;
  const upheld = checks.filter(({ verdict }) => verdict === "wrong").length;
  const guess = wrong + (open * (upheld + 1)) / (decidedDifferences + 2);

  /** The interval if `more` checks were drawn now. It allows for any answer where the checks say nothing. */
  const interval = (least: number, most: number, more: number): { low: number; high: number } => {
    const left = unchecked.length - more;
    if (left <= 0) return { low: 0, high: 0 };
    const covered = chances.map((chance) => chance + more / unchecked.length).filter((chance) => chance > 0);
    // Uneven chances are worth fewer checks than even ones: Kish's effective sample size.
    const n = Math.min(
      checks.length + more,
      covered.length ** 2 / (covered.reduce((sum, chance) => sum + 1 / chance, 0) || 1),
    );
    const share = covered.length / unchecked.length;
    return {
      low: (left / size) * share * wilson(least * n, n).low,
      high: (left / size) * (share * wilson(Math.min(1, most) * n, n).high + 1 - share),
    };
  };
  const { low, high } = interval(wrong, wrong + open, 0);

  const checksFor = (width: number): number => {
    // With nothing to go on, plan for a tenth being wrong.
    const expected = checks.length > 0 ? guess : 0.1;
    let [tooFew, enough] = [0, unchecked.length];
    while (enough - tooFew > 1) {
      const more = Math.floor((tooFew + enough) / 2);
      const then = interval(expected, expected, more);
      if (then.high - then.low <= width) enough = more;
      else tooFew = more;
    }
    return enough;
  };
  const decided = interval(guess, guess, 0);
  const moreChecks = WIDTHS.filter((width) => width < decided.high - decided.low).map((width) => ({
    width,
    checks: checksFor(width),
  }));

  const rate = (): Statistic => {
    if (size === 0) return { value: null, why: "The training export is empty." };
    if (checks.length === 0) return { value: null, why: "No reviewer has spot-checked this work yet." };
    if (uncovered * 2 > size)
      return { value: null, why: "Most of the export was finished after the last spot check." };
    if (undecided > 0 && decidedDifferences === 0)
      return {
        value: null,
        why: `${plural(undecided, "spot check")} of ${checks.length} differed, and only a second reviewer can say who slipped. Until then, all that is known is that at most ${formatPercent(high)} is wrong.`,
      };
    return {
      value: Math.min(high, Math.max(low, (guess * unchecked.length) / size)),
      low,
      high,
      n: checks.length,
    };
  };
  return { rate: rate(), undecided, uncovered, moreChecks };
}

/** A solution could be drawn by each check that came after it was finished, so older work was likelier to be checked. */
function chanceOfBeingChecked({ checks, unchecked }: SpotCheckSample): (finishedAt: number) => number {
  const finished = Float64Array.from([...unchecked, ...checks.map(({ finishedAt }) => finishedAt)]).sort();
  const draws = Float64Array.from(checks, ({ drawnAt }) => drawnAt).sort();
  const fromDraw = new Float64Array(draws.length + 1);
  for (let index = draws.length - 1; index >= 0; index--) {
    const candidates = countWhile(finished, (at) => at <= (draws[index] ?? 0));
    fromDraw[index] = (fromDraw[index + 1] ?? 0) + 1 / candidates;
  }
  return (finishedAt) => fromDraw[countWhile(draws, (at) => at < finishedAt)] ?? 0;
}

/** The length of the run at the start of a sorted list for which a condition holds. */
function countWhile(sorted: Float64Array, holds: (value: number) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(sorted[middle] ?? 0)) low = middle + 1;
    else high = middle;
  }
  return low;
}
