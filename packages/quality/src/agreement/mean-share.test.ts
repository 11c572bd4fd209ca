import { expect, test } from "vitest";
import { meanShare } from "./mean-share.ts";

// Newcombe (1998), Statistics in Medicine 17, table I, method 5.
test.each([
  [81, 263, 0.2527, 0.3676],
  [15, 148, 0.0578, 0.1617],
  [0, 20, 0, 0.1684],
  [1, 29, 0.0009, 0.1776],
])("%d of %d has the published interval", (total, n, low, high) => {
  expect(meanShare(total, n, "")).toMatchObject({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});
