export const DAY_MS = 86_400_000;

/** UTC with six fractional digits and no zone, as PRM800K spells it. */
export function toTimestamp(at: number): string {
  return `${new Date(at).toISOString().slice(0, -1)}000`;
}

/** An imported timestamp is kept as the file had it, which may be no date at all. One with no zone is UTC. */
export function momentOf(timestamp: string | null): number | undefined {
  const at = Date.parse(timestamp?.replace(/(T[\d:.]+)$/, "$1Z") ?? "");
  return Number.isNaN(at) ? undefined : at;
}
