import { expect, test } from "vitest";
import { describeSaving } from "./saving.ts";

const offline = { status: 0 };

test.each([
  [{}, "Saved"],
  [{ unsent: "draft" }, "Saving…"],
  [{ queued: [{}] }, "Saving…"],
  [{ unsent: "local" }, "Kept in this browser"],
  [{ transientError: offline }, "Offline: all saved"],
  [{ transientError: offline, unsent: "draft" }, "Offline: ratings kept in this browser"],
  [{ transientError: { status: 401 }, queued: [{}, {}] }, "Signed out: 2 submits kept in this browser"],
  [{ transientError: { status: 507 }, queued: [{}] }, "Server error: 1 submit kept in this browser"],
  [{ queued: [{ refusal: "No." }, {}] }, "1 submit refused"],
  [{ transientError: offline, queued: [{}], durable: false }, "Not saved: keep this tab open"],
])("with %j the header says %s", (facts, words) => {
  expect(
    describeSaving({ queued: [], transientError: null, unsent: null, durable: true, ...facts }).words,
  ).toBe(words);
});
