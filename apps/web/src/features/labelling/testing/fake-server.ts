import { onTestFinished, vi } from "vitest";
import { call } from "../../../lib/api.ts";
import { Outbox } from "../outbox.ts";
import { PersonStore } from "../person-store.ts";
import { stubBrowserStorage } from "./browser-storage.ts";

export const assignment = (id, more = {}) => ({
  id,
  stage: "work",
  problem: `Problem ${id}`,
  steps: [{ text: "One" }, { text: "Two" }],
  draft: null,
  ...more,
});

/** The editor's state with these ratings, and the cursor after them. */
export const rated = (...ratings) => ({
  steps: ratings.map((rating) => ({ rating })),
  cursor: { step: ratings.length, part: "step" },
});

/** Advances the fake clock, and lets the requests made meanwhile finish. */
export const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** Gives Node a fake clock, a window, a document and the browser's storage, until the test ends. */
export function stubBrowser() {
  vi.useFakeTimers();
  const storage = stubBrowserStorage();
  vi.stubGlobal("document", Object.assign(new EventTarget(), document, { hidden: false }));
  vi.stubGlobal("window", new EventTarget());
  onTestFinished(() => {
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });
  return storage;
}

export function newOutbox() {
  return new Outbox(new PersonStore("ada"), ({ id, submission }) =>
    call("PUT /assignments/{id}/annotation", { id, body: submission }),
  );
}

/** Answers `fetch` as the labelling API would for one annotator, who has a task for each letter of `ids`. */
export function stubServer(ids, more = {}) {
  const tasks = [...ids].map((id) => assignment(id, more));
  const server = {
    tasks,
    /** Tasks whose leases have gone to someone else. */
    lost: [],
    info: { rules: {}, status: "active", exam: null, guidelines: { version: 7 } },
    /** The `count` of each claim, and the last segment of each request's path. */
    claims: [],
    requests: [],
    submits: [],
    drafts: [],
    /** The status with which a request fails, by its last segment or as `all`. 0 is no connection. */
    fail: {},
    /** How long a response takes to arrive, by its last segment. */
    delay: {},
  };
  const labelsOf = (id) => server.submits.findLast((each) => each.id === id) ?? null;
  const routes = {
    claim(_, { count }) {
      server.claims.push(count);
      const assignments = tasks
        .filter(({ id }) => !labelsOf(id) && !server.lost.includes(id))
        .slice(0, count);
      return { assignments, reason: assignments.length ? null : "done" };
    },
    desk() {
      const tally = { annotations: new Set(server.submits.map(({ id }) => id)).size, activeMs: 0 };
      return { ...server.info, today: tally, week: tally };
    },
    annotation(id, body) {
      server.submits.push({ id, ...body });
      return { saved: true, practice: more.stage === "practice" ? { agreed: true } : undefined };
    },
    draft(id, body) {
      server.drafts.push({ id, ...body });
      return { ok: true };
    },
    renew: () => ({ ok: true }),
  };
  const read = (id) => ({
    assignment: tasks.find((task) => task.id === id),
    labels: labelsOf(id),
    revision: server.submits.filter((each) => each.id === id).length,
    activeMs: labelsOf(id)?.activeMs ?? 0,
  });
  vi.stubGlobal("fetch", async (url, { body }) => {
    const [id, last] = new URL(url).pathname.split("/").slice(-2);
    server.requests.push(last);
    const status = server.fail[last] ?? server.fail.all ?? 200;
    if (status === 0) throw new TypeError("Failed to fetch");
    const error = { code: "failed", message: `Failed with ${status}.` };
    const text = JSON.stringify(
      status === 200 ? (routes[last]?.(id, body && JSON.parse(body)) ?? read(last)) : { error },
    );
    if (server.delay[last]) await new Promise((resolve) => setTimeout(resolve, server.delay[last]));
    return { status, text: async () => text };
  });
  return server;
}
