import { expect, test } from "vitest";
import { calendarOf } from "./calendar.ts";

// From the rules of the IANA time zone database.
test.each([
  ["UTC", "2024-02-29", "2024-02-29T00:00Z", 24],
  ["Europe/London", "2024-03-31", "2024-03-31T00:00Z", 23],
  ["Europe/London", "2024-10-27", "2024-10-26T23:00Z", 25],
  ["America/New_York", "2024-11-03", "2024-11-03T04:00Z", 25],
  ["Asia/Kathmandu", "2024-06-01", "2024-05-31T18:15Z", 24],
  ["Australia/Lord_Howe", "2024-10-06", "2024-10-05T13:30Z", 23.5],
  ["Pacific/Kiritimati", "2024-01-01", "2023-12-31T10:00Z", 24],
  // The clocks went from 00:00 to 01:00, so the day had no midnight.
  ["America/Sao_Paulo", "2018-11-04", "2018-11-04T03:00Z", 23],
])("in %s, %s begins at %s and lasts %d hours", (zone, day, start, hours) => {
  const { startOf, endOf, dayOf } = calendarOf(zone);
  expect(startOf(day)).toBe(Date.parse(start));
  expect((endOf(day) - startOf(day)) / 3_600_000).toBe(hours);
  expect([dayOf(startOf(day)), dayOf(endOf(day) - 1)]).toEqual([day, day]);
});

test.each(["Pacific/Kiritimati", "Pacific/Pago_Pago", "Pacific/Apia", "America/Sao_Paulo", "Asia/Kathmandu"])(
  "in %s, a moment's day is the one that Intl gives",
  (timeZone) => {
    const { format } = new Intl.DateTimeFormat("en-CA", { timeZone });
    // Through the winter in which Samoa left out a day.
    const moments = Array.from({ length: 3000 }, (_, index) => Date.UTC(2011, 9, 1) + index * 4_999_999);
    expect(moments.map(calendarOf(timeZone).dayOf)).toEqual(moments.map((at) => format(at)));
  },
);
