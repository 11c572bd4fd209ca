/** Figures in words, spelled the same on pages, on the command line and in the audit log. */
import type { Statistic } from "./statistic.ts";

let numbers: Intl.NumberFormat | undefined;

export function formatNumber(value: number): string {
  numbers ??= new Intl.NumberFormat("en-GB");
  return numbers.format(value);
}

/** "1 solution", "1,200 solutions". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** Whole percent, with a decimal where rounding would say 0% or 100% of something that is neither. */
export function formatPercent(share: number): string {
  const percent = share * 100;
  const nearEnd = (percent > 0 && percent < 9.95) || (percent >= 99.5 && percent < 100);
  return `${Number(percent.toFixed(nearEnd ? 1 : 0))}%`;
}

export function formatCoefficient(value: number): string {
  return value.toFixed(2).replace("-0.00", "0.00");
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const padded = (value: number): string => String(value).padStart(2, "0");
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${padded(seconds % 60)} s`;
  const minutes = Math.round(seconds / 60);
  return `${formatNumber(Math.floor(minutes / 60))} h ${padded(minutes % 60)} min`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  const power = Math.min(3, Math.floor(Math.log10(bytes) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${["kB", "MB", "GB"][power - 1]}`;
}

/** "0.72 (0.68 to 0.76, on 2,140 steps)", or why the statistic is undefined. */
export function formatStatistic(
  statistic: Statistic,
  format: (value: number) => string,
  unit: string,
): string {
  if (statistic.value === null) return `undefined. ${statistic.why}`;
  return `${format(statistic.value)} (${format(statistic.low)} to ${format(statistic.high)}, on ${plural(statistic.n, unit)})`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
