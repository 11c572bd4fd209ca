import { expect, test } from "vitest";
import { currentName, listTimeZones } from "./time-zones.ts";

test("zones are listed under today's names, each of which is the same zone as before", () => {
  expect(listTimeZones()).toEqual(expect.arrayContaining(["Asia/Kolkata", "Europe/Kyiv"]));
  const resolved = (timeZone) => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  for (const zone of Intl.supportedValuesOf("timeZone").filter((each) => currentName(each) !== each))
    expect(resolved(currentName(zone))).toBe(resolved(zone));
});
