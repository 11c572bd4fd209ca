import { useSyncExternalStore } from "react";

export const NOT_LOADED = {
  message: "This part of the page did not load. Reload the page: your work is kept.",
};

/**
 * Makes a hook that fetches a module when it is first `wanted`. It gives undefined until then, and null if the
 * fetch failed. React's `lazy` would throw instead, and labelling has to go on offline.
 */
export function onDemand<Module>(
  load: () => Promise<Module>,
): (wanted: boolean) => Module | null | undefined {
  let module: Module | null | undefined;
  let requested = false;
  const listeners = new Set<() => void>();
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  const settle = (loaded: Module | null): void => {
    module = loaded;
    for (const listener of listeners) listener();
  };
  return (wanted) => {
    // Not in an effect, which a task that is prerendered would never run.
    if (wanted && !requested) {
      requested = true;
      load().then(settle, () => settle(null));
    }
    return useSyncExternalStore(subscribe, () => (wanted ? module : undefined));
  };
}
