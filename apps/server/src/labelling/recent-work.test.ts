import { expect, it, onTestFinished, vi } from "vitest";
import { createScene, solutions, verdict } from "../testing/scene.ts";

it("counts today's correction of yesterday's work as the timesheet does", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-03-01T12:00Z") });
  onTestFinished(() => vi.useRealTimers());
  const scene = await createScene();
  await scene.import(solutions(2));
  const ada = scene.person("ada");
  const [yesterdays] = await ada.label(1, 1);
  vi.setSystemTime(Date.parse("2027-03-02T12:00Z"));
  const [todays] = await ada.label(1, 1);
  await ada.submit(yesterdays, { ...verdict(2), activeMs: 80_000 });
  await ada.submit(todays, { ...verdict(2), activeMs: 65_000 });
  expect(await ada.get("~/desk")).toMatchObject({
    today: { annotations: 1, activeMs: 85_000 },
    week: { annotations: 2, activeMs: 145_000 },
    correctionsToday: 2,
  });
  const { people } = await scene.admin.get("~/time?from=2027-03-02&timeZone=UTC");
  expect(people.find(({ name }) => name === "ada").total).toMatchObject({ activeMs: 85_000, corrections: 2 });
});
