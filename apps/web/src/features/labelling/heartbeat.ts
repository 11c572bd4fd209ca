import { call, isStale } from "../../lib/api.ts";
import { INPUT_EVENTS } from "./active-clock.ts";
import type { OpenTask } from "./open-task.ts";
import { asTransient } from "./outbox.ts";
import { requestTimeout } from "./outbox-of.ts";

const BEAT_MS = 1000;
const SAVE_TIME_MS = 5000;

interface Host {
  project: string;
  openTask: () => OpenTask | null;
  leaseMs: () => number;
  signedOut: () => boolean;
  /** Called after each request, with its error or null. */
  report: (error: unknown) => void;
  onBeat: () => void;
  /** Called on the first input after an absence longer than the lease. */
  onLeaseExpired: () => void;
}

/** While a task is on screen: runs its clock, sends its draft, and renews the leases as long as there is input. */
export function startHeartbeat(host: Host, signal: AbortSignal): void {
  let inputAt = performance.now();
  let renewedAt = inputAt;
  let savedAt = 0;
  let sent = "";
  let busy = false;

  const send = async (keepalive = false): Promise<void> => {
    const openTask = host.openTask();
    if (!openTask || host.signedOut() || (busy && !keepalive)) return;
    const { id } = openTask.assignment;
    const draft = openTask.draftToSend();
    const now = performance.now();
    const renew = inputAt > renewedAt && now - renewedAt > Math.min(60_000, host.leaseMs() / 4);
    const changed = draft && sent !== `${id} ${draft.savedAt}`;
    if (!changed && !renew) return;
    busy = true;
    try {
      // A draft renews the leases too.
      if (draft)
        await call("PUT /assignments/{id}/draft", { id, body: draft }, { ...requestTimeout(), keepalive });
      else await call("POST /projects/{name}/renew", { name: host.project }, requestTimeout());
      if (draft) openTask.acknowledge(draft);
      sent = `${id} ${draft?.savedAt}`;
      renewedAt = now;
      host.report(null);
    } catch (error) {
      if (!asTransient(error)) {
        openTask.keepLocal(isStale(error));
        renewedAt = now;
      }
      host.report(error);
    }
    busy = false;
  };

  const timer = setInterval(() => {
    if (performance.now() - savedAt >= SAVE_TIME_MS) {
      savedAt = performance.now();
      host.openTask()?.saveLocally();
    }
    void send();
    host.onBeat();
  }, BEAT_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  const onInput = (): void => {
    if (performance.now() - inputAt > host.leaseMs()) host.onLeaseExpired();
    inputAt = performance.now();
    host.openTask()?.clock.input(inputAt);
  };
  for (const type of INPUT_EVENTS)
    window.addEventListener(type, onInput, { signal, capture: true, passive: true });

  const onLeave = (): void => {
    host.openTask()?.clock.hide(performance.now());
    host.openTask()?.saveLocally();
    void send(true);
  };
  const onReturn = (): void => host.openTask()?.clock.show(performance.now());
  window.addEventListener("pagehide", onLeave, { signal });
  document.addEventListener("visibilitychange", () => (document.hidden ? onLeave() : onReturn()), { signal });
}
