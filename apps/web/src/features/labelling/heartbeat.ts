import { call } from "../../lib/api.ts";
import type { Sitting } from "./open-task.ts";
import { troubleIn } from "./outbox.ts";
import { inTime } from "./outbox-of.ts";

const BEAT_MS = 1000;
const KEEP_TIME_MS = 5000;
const INPUT_EVENTS = ["keydown", "pointerdown", "pointermove", "wheel"];

interface Host {
  project: string;
  sitting: () => Sitting | null;
  leaseMs: () => number;
  /** Whether requests would only be turned away. */
  signedOut: () => boolean;
  /** How a request ended: its error, or null. */
  report: (error: unknown) => void;
  onBeat: () => void;
  /** The person is back after so long that the tasks in hand may have gone to others. */
  onLapse: () => void;
}

/** While a task is on screen: runs its clock, sends its draft, and renews the leases as long as there is input. */
export function startHeartbeat(host: Host, signal: AbortSignal): void {
  let inputAt = performance.now();
  let renewedAt = inputAt;
  let keptAt = 0;
  let sent = "";
  let busy = false;

  const send = async (keepalive = false): Promise<void> => {
    const sitting = host.sitting();
    if (!sitting || host.signedOut() || (busy && !keepalive)) return;
    const { id } = sitting.assignment;
    const draft = sitting.outgoing();
    const now = performance.now();
    const renew = inputAt > renewedAt && now - renewedAt > Math.min(60_000, host.leaseMs() / 4);
    const changed = draft && sent !== `${id} ${draft.savedAt}`;
    if (!changed && !renew) return;
    busy = true;
    try {
      // A draft renews the leases too.
      if (draft) await call("PUT /assignments/{id}/draft", { id, body: draft }, { ...inTime(), keepalive });
      else await call("POST /projects/{name}/renew", { name: host.project }, inTime());
      if (draft) sitting.acknowledge(draft);
      sent = `${id} ${draft?.savedAt}`;
      renewedAt = now;
      host.report(null);
    } catch (error) {
      if (!troubleIn(error)) {
        sitting.local = true;
        renewedAt = now;
      }
      host.report(error);
    }
    busy = false;
  };

  const timer = setInterval(() => {
    if (performance.now() - keptAt >= KEEP_TIME_MS) {
      keptAt = performance.now();
      host.sitting()?.keep();
    }
    void send();
    host.onBeat();
  }, BEAT_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  const onInput = (): void => {
    if (performance.now() - inputAt > host.leaseMs()) host.onLapse();
    inputAt = performance.now();
    host.sitting()?.clock.input(inputAt);
  };
  for (const type of INPUT_EVENTS)
    window.addEventListener(type, onInput, { signal, capture: true, passive: true });

  const onLeave = (): void => {
    host.sitting()?.clock.hide(performance.now());
    host.sitting()?.keep();
    void send(true);
  };
  const onReturn = (): void => host.sitting()?.clock.show(performance.now());
  window.addEventListener("pagehide", onLeave, { signal });
  document.addEventListener("visibilitychange", () => (document.hidden ? onLeave() : onReturn()), { signal });
}
