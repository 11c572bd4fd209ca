/** Student's 97.5% point, by its series in 1 / df. It falls short under 4 degrees of freedom. */
export function studentQuantile(degreesOfFreedom: number): number {
  return 1.96 + 2.372 / degreesOfFreedom + 2.823 / degreesOfFreedom ** 2 + 2.556 / degreesOfFreedom ** 3;
}
