import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { DEFAULT_SETTINGS } from "./settings.ts";

it("every setting is in the manual, with its default", () => {
  const manual = readFileSync(new URL("../../../docs/settings.md", import.meta.url), "utf8");
  const listed = [...manual.matchAll(/^\| `(.+?)` \| (.+?) \|/gm)];
  expect(listed.map(([, key, value]) => [key, value])).toEqual(
    Object.entries(DEFAULT_SETTINGS).map(([key, value]) => [key, String(value) || "none"]),
  );
});
