import { expect, test } from "vitest";
import { createScene } from "../../testing/scene.ts";

const names = Array.from({ length: 300 }, (_, index) => `person ${index}`);

test("a long list is invited in its order, and a refusal at its end invites nobody", async () => {
  const { admin, person } = await createScene();
  person("gone");
  await admin.call("PATCH", "/people/gone", { disabled: true });
  expect((await admin.attempt("POST", "~/people", { names: [...names, "gone"] })).code).toBe("disabled");
  expect(await admin.get("~/people")).toHaveLength(2);

  const { people } = await admin.call("POST", "~/people", { names });
  expect(people.map(({ name }) => name)).toEqual(names);
  expect(await admin.get("~/people")).toHaveLength(302);
});
