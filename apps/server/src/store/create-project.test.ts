import { DEFAULT_SETTINGS, PRESET_NAMES, PRESETS } from "@stepmark/core";
import { expect, test } from "vitest";
import { createScene } from "../testing/scene.ts";
import { defaultGuidelines } from "./default-guidelines.ts";

async function create(body) {
  const { admin } = await createScene();
  const call = async (...request) => (await admin.attempt(...request)).body;
  await call("POST", "/projects", { name: "new", ...body });
  const { text } = await call("GET", "/projects/new/guidelines");
  return { call, text, project: await call("GET", "/projects/new") };
}

test.each(PRESET_NAMES)(
  "the %s preset gives starting values, and its guidelines explain its tags",
  async (preset) => {
    const { call, text, project } = await create({ preset });
    const { protocol, settings } = PRESETS[preset];
    expect(project).toMatchObject({ preset, protocol, settings });
    expect(text).toContain("## Example");
    for (const tag of [...project.settings["everyStep.tags"], ...project.settings["everyStep.issues"]])
      expect(text).toContain(tag);

    const defaults = Object.fromEntries(Object.keys(settings).map((key) => [key, DEFAULT_SETTINGS[key]]));
    await call("PATCH", "/projects/new/settings", defaults);
    expect(await call("GET", "/projects/new")).toMatchObject({ preset, settings: DEFAULT_SETTINGS });
  },
);

test("without a preset, a project has the defaults", async () => {
  const { text, project } = await create({});
  expect(project).toMatchObject({ preset: null, protocol: "first-error", settings: DEFAULT_SETTINGS });
  expect(text).toBe(defaultGuidelines("first-error"));
});

test("under another protocol, a preset gives only what applies", async () => {
  const { text, project } = await create({ preset: "reasoning", protocol: "first-error" });
  expect(project.settings).toEqual({ ...DEFAULT_SETTINGS, bulkRating: true });
  expect(text).toBe(defaultGuidelines("first-error"));
});
