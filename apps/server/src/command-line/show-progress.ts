import { formatPercent } from "@stepmark/core";

const LOG_EVERY_MS = 2000;

/** Shows a job's progress on standard error: in one line of a terminal, and otherwise in a line now and then. */
export function showProgress(): { show: (progress: number, activity: string) => void; clear: () => void } {
  const { stderr } = process;
  let loggedAt = Number.NEGATIVE_INFINITY;
  return {
    show(progress, activity) {
      const line = `${formatPercent(progress)} ${activity}`;
      if (stderr.isTTY) stderr.write(`\r\x1b[K${line}`);
      else if (performance.now() - loggedAt > LOG_EVERY_MS) {
        loggedAt = performance.now();
        stderr.write(`${line}\n`);
      }
    },
    clear() {
      if (stderr.isTTY) stderr.write("\r\x1b[K");
    },
  };
}
