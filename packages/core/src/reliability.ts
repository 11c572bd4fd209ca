/** What weighted consensus knows of people. It is estimated in packages/quality, and stored with the project. */

/** How often someone gives the right verdict. A lenient person is right on sound work, and misses the errors in the rest. */
export interface Reliability {
  whenSound: number;
  whenFaulty: number;
}

/** What holds for a project's labelers as a whole. */
export interface Crowd {
  /** Also that of anyone who has not been measured. */
  reliability: Reliability;
  /** How often each verdict is given: "no error", then each step. */
  verdictCounts: number[];
  /** How strongly a mistake on faulty work is drawn to "no error", to a step next to the true one, and to any other. */
  mistakes: { noError: number; neighbour: number; other: number };
}

export interface LabelerWeight extends Reliability {
  /** The share of their verdicts that are estimated to be right. */
  accuracy: number;
  /** How many answers that rests on: against gold, against a reviewer's decision, and against other labelers. */
  evidence: { gold: number; reviewed: number; shared: number };
}

/** How many of the least sure verdicts one request can send to review. */
export const MOST_SENT_TO_REVIEW = 2000;
