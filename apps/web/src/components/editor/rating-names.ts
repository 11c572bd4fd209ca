import type { Rating } from "@stepmark/core";

export const RATING_NAMES: Record<Rating, string> = { 1: "Positive", 0: "Neutral", [-1]: "Negative" };
