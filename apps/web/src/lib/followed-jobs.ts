/** The jobs whose progress this browser has shown, and whose end it has not. They are shown again on return. */
import { useSyncExternalStore } from "react";

const PREFIX = "stepmark:job/";

export function followJob(project: string, id: string): void {
  try {
    localStorage.setItem(PREFIX + id, project.toLowerCase());
  } catch {
    // With the storage full, the job still shows for as long as it runs.
  }
}

export function forgetJob(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

export function followedJobs(project: string): string[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX) && localStorage.getItem(key) === project.toLowerCase())
    .map((key) => key.slice(PREFIX.length));
}

let onPage: readonly string[] = [];
const listeners = new Set<() => void>();

function setOnPage(ids: readonly string[]): void {
  onPage = ids;
  for (const listener of listeners) listener();
}

/** Notes that the page shows a job in a place of its own, until the returned function is called. */
export function showOnPage(id: string): () => void {
  setOnPage([...onPage, id]);
  return () => setOnPage(onPage.toSpliced(onPage.indexOf(id), 1));
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** For a list of jobs, so that it repeats none that the page shows already. */
export function useJobsOnPage(): readonly string[] {
  return useSyncExternalStore(subscribe, () => onPage);
}
