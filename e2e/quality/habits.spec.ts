import { setUp, sums } from "../labelling/scene.ts";
import { expect, expectAccessible, test } from "../support/fixtures.ts";

test("the flag for giving up leads to all the work that it counts", async ({ stepmark, open }) => {
  const { ada, admin } = await setUp(stepmark, sums(20));
  for (let done = 0; done < 20; done++) {
    const [{ id }] = (await ada.api("POST", "/projects/p/claim", { count: 1 })).assignments;
    const finishReason = done < 3 ? "give_up" : "bad_problem";
    await ada.api("PUT", `/assignments/${id}/annotation`, { steps: [], finishReason, reason: "Unclear" });
  }
  const page = await open(admin, "/projects/p/quality/ada");
  await expect(page.getByText("ada gave up on 20 of 20 tasks")).toBeVisible();
  await expectAccessible(page);
  for (const [name, count] of [
    ["See the give-ups", 3],
    ["See the reports", 17],
  ]) {
    await page.getByRole("link", { name }).click();
    await expect(page.getByRole("row", { name: /Sum \d+:/ })).toHaveCount(count);
    await page.goBack();
  }
});
