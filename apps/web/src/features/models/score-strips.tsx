export function ScoreStrips(_: { solution: number }): null {
  return null;
}
