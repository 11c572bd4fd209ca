import { expect, expectAccessible, test } from "../support/fixtures.ts";
import {
  annotations,
  currentTask,
  expectRatings,
  LABEL,
  press,
  problemOn,
  saving,
  setUp,
  step,
  sums,
} from "./scene.ts";

/** Waits until the next task is ready behind the one on screen, and gives the start of its problem. */
async function nextOn(page, ...earlier) {
  const read = async () => /Sum \d+:/.exec(await page.locator(".prerendered").textContent())?.[0];
  await expect.poll(async () => [undefined, ...earlier].includes(await read())).toBe(false);
  return read();
}

test("the next task waits in the page, where no eye, key, pointer, search or screen reader meets it", async ({
  stepmark,
  open,
}) => {
  const { ada } = await setUp(stepmark, sums(3));
  const page = await open(ada, LABEL);
  const [first, next] = [await problemOn(page), await nextOn(page)];

  const found = (text) => page.evaluate((text) => window.find(text, true, false, true), text);
  expect([await found(first), await found(next)]).toEqual([true, false]);
  const browser = await page.context().newCDPSession(page);
  const spoken = JSON.stringify(await browser.send("Accessibility.getFullAXTree"));
  expect([spoken.includes(first), spoken.includes(next)]).toEqual([true, false]);
  for (let presses = 0; presses < 40; presses++) {
    await press(page, "Tab");
    await expect(page.locator(".prerendered :focus")).toHaveCount(0);
  }
  await expectAccessible(page);

  await step(page, 1).getByRole("button", { name: "Positive" }).click();
  await press(page, "3");
  await page.locator(".prerendered .editor").evaluate((editor) => {
    editor.dataset.ready = editor.getBoundingClientRect().height;
  });
  await press(page, "Enter");
  expect(await problemOn(page)).toBe(next);
  const editor = currentTask(page).locator(".editor");
  await expect(editor).toHaveAttribute("data-ready", String((await editor.boundingBox()).height));
  await expect(step(page, 1)).toBeFocused();
  await expectRatings(page, []);

  await press(page, "2");
  await nextOn(page, first);
  await expect(page.locator(".task-slot")).toHaveCount(2);
  await expect(saving(page)).toHaveText("Saved");
  expect((await annotations(stepmark)).map(({ ratings }) => ratings)).toEqual([[1, -1]]);
});
