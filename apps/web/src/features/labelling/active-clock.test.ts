import { expect, test } from "vitest";
import { ActiveClock } from "./active-clock.ts";

const clockFrom = (ms) => new ActiveClock(ms, () => 300);

test("time stops once the idle limit passes without input, and starts again with the next input", () => {
  const clock = clockFrom(0);
  clock.show(1000);
  clock.input(1100);
  expect(clock.read(1250)).toBe(250);
  expect(clock.read(9000)).toBe(400);
  clock.input(9500);
  expect(clock.read(9520)).toBe(420);
});

test("time out of sight does not count, even with input", () => {
  const clock = clockFrom(70);
  clock.input(10);
  clock.show(100);
  clock.hide(150);
  clock.input(160);
  expect(clock.read(200)).toBe(120);
  clock.show(5000);
  expect(clock.read(5030)).toBe(150);
});
