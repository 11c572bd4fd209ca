import { formatNumber } from "@stepmark/core";

/** A plot's axis for whole numbers. */
export const COUNT_AXIS = {
  label: null,
  nice: true,
  ticks: 4,
  tickFormat: (n: number): string => (Number.isInteger(n) ? formatNumber(n) : ""),
};
