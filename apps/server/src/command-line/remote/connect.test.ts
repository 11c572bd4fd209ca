import { expect, test } from "vitest";
import { readAddress } from "./connect.ts";

test.each([
  ["http://192.0.2.7:4400", "http://192.0.2.7:4400/", true],
  ["http://localhost.example.org/a", "http://localhost.example.org/a/", true],
  ["https://example.org/stepmark/api/v1/", "https://example.org/stepmark/", false],
  ["http://localhost:4400/?a#b", "http://localhost:4400/", false],
  ["http://127.0.0.1", "http://127.0.0.1/", false],
  ["http://[::1]:4400", "http://[::1]:4400/", false],
])("%s is read as %s, with a warning only for plain HTTP to another machine", (address, read, warns) => {
  const warnings = [];
  expect(readAddress(address, (warning) => warnings.push(warning)).href).toBe(read);
  expect(warnings).toEqual(warns ? [expect.stringContaining("in the clear")] : []);
});

test.each(["", "localhost:4400", "ftp://example.org", "https://ada:secret@example.org"])(
  "%j is no server's address",
  (address) => {
    expect(() => readAddress(address, () => {})).toThrow("must be an address such as");
  },
);
