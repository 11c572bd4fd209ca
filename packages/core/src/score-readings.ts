/** The ways to make one score of a solution's step scores. */
export const REDUCTIONS = ["product", "min", "last"] as const;
export type Reduction = (typeof REDUCTIONS)[number];

/** Whether a neutral step counts as right. */
export const NEUTRAL_READINGS = ["positive", "negative"] as const;
export type NeutralReading = (typeof NEUTRAL_READINGS)[number];

/** A step scored under this is taken as wrong. */
export const DEFAULT_THRESHOLD = 0.5;

export const CURVES = ["prm", "orm", "majority", "weighted", "oracle"] as const;
export type Curve = (typeof CURVES)[number];

export const CURVE_NAMES: Record<Curve, string> = {
  prm: "PRM",
  orm: "ORM",
  majority: "Majority vote",
  weighted: "Weighted vote",
  oracle: "Oracle",
};
