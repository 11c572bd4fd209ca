import type { RewardStyle } from "@stepmark/core";
import { mathShepherd } from "./math-shepherd.ts";
import { outcome } from "./outcome.ts";
import { plusMinus } from "./plus-minus.ts";
import { qwenPrm } from "./qwen-prm.ts";
import type { RewardModel } from "./reward-style.ts";

export const REWARD_MODELS: Record<RewardStyle, RewardModel> = {
  "qwen-prm": qwenPrm,
  "math-shepherd": mathShepherd,
  "plus-minus": plusMinus,
  outcome,
};
