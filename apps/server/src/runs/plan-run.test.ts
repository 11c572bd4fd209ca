import { describeRunPlan } from "@stepmark/core";
import { expect, test } from "vitest";
import { dataUrl, png } from "../testing/pictures.ts";
import { sumProblem } from "./testing/arithmetic.ts";
import { createRunScene } from "./testing/run-scene.ts";

test("a plan counts the pictures that the model will not see", async () => {
  const images = [{ url: dataUrl(png(2, 2, () => 0xff0000)) }];
  const [first, second, third] = [0, 1, 2].map((index) => sumProblem(index).problem);
  const scene = await createRunScene([
    { problem: first, images, steps: ["One."] },
    { problem: second, steps: [{ text: "One.", images }] },
    { problem: third, steps: ["One."] },
  ]);
  const planned = async (kind) => {
    const { options, plan } = await scene.run(kind, { samples: 1 });
    return describeRunPlan(options, plan);
  };
  expect(await planned("judge")).toBe(
    "3 calls for 3 solutions. A model is sent only text, so it will not see the pictures of 2 solutions.",
  );
  expect(await planned("generate")).toBe(
    "2 calls for 2 problems. Left out, with a picture, since a model is sent only text: 1 problem.",
  );
});
