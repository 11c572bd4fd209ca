const ANSWERS_TO_SUSPEND = 4;
const MATCHES_TO_END_PROBATION = 3;

/** Counts of qualified annotators' first answers. */
export interface GoldRecord {
  answered: number;
  missed: number;
}

/** When most qualified annotators miss a gold, it may be the gold that is wrong. */
export function shouldSuspend({ answered, missed }: GoldRecord): boolean {
  return answered >= ANSWERS_TO_SUSPEND && missed * 2 > answered;
}

/** Gold from a dispute is the hardest work there is, so it must first be shown to be answerable. */
export function endsProbation({ answered, missed }: GoldRecord): boolean {
  return answered - missed >= MATCHES_TO_END_PROBATION;
}
