/** The size that the targets are set for. Some are also set for any size. */
export const TARGET_SIZE = 100_000;

export const size = Number(process.argv[2] ?? TARGET_SIZE);

export interface Target {
  text: string;
  met: boolean;
}

/** A target that holds only up to `TARGET_SIZE`. Past that, the figure is given without one. */
export function atTargetSize(text: string, met: boolean): Target | undefined {
  return size <= TARGET_SIZE ? { text, met } : undefined;
}

/** Prints a line of the table. A missed target makes the run fail. */
export function row(what: string, measured: string, against: string, target?: Target): void {
  const verdict = target ? `${target.text}: ${target.met ? "met" : "MISSED"}` : "";
  console.log(`| ${what} | ${measured} | ${against} | ${verdict} |`);
  if (target?.met === false) process.exitCode = 1;
}

export function memoryRow(what: string, mb: number, limit: number): void {
  row(what, `${mb.toFixed(0)} MB`, "", { text: `${limit} MB`, met: mb < limit });
}
