import { writeFileSync } from "node:fs";
import { Key } from "selenium-webdriver";
import { expect, PASSWORD, test } from "../support/fixtures.ts";
import { missingFor, OTHER_BROWSERS, withBrowser } from "../support/other-browsers.ts";
import { annotations, LABEL, setUp } from "./scene.ts";

const tex = String.raw;
const solution = (n) => ({
  problem: tex`Problem ${n}: a [i]good[/i] number $x$ has $\sqrt{x^2 + 9} = \frac{10}{2}$. Find it, for R$ 30 + R$ 45.`,
  ground_truth_answer: tex`\pm 4`,
  steps: [
    tex`**Square:**both sides give $$x^2 + 9 = \left(\frac{10}{2}\right)^2 = 25.$$`,
    tex`Water forms by $\ce{2H2 + O2 -> 2H2O}$, and $\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}$ is $I$.`,
    tex`So $x^2 = 34$, and $x = \pm\sqrt{34}$.`,
    tex`The answer is $\boxed{\pm\sqrt{34}}$.`,
  ],
});

/** Runs in the page. Narrows a step pixel by pixel, and gives the widths at which a line starts with punctuation. */
function widthsWithStrayPunctuation() {
  const text = document.querySelectorAll(".task-slot:not(.prerendered) .step .rich-text")[2];
  const widths = Array.from({ length: 200 }, (_, more) => 90 + more).filter((width) => {
    text.style.width = `${width}px`;
    return [...text.querySelectorAll(".rich-maths")].some((formula) => {
      const mark = new Range();
      mark.selectNodeContents(formula.nextSibling);
      return mark.getBoundingClientRect().left < text.getBoundingClientRect().left + 2;
    });
  });
  text.style.width = "";
  return widths;
}

for (const [name, browser] of Object.entries(OTHER_BROWSERS)) {
  test(`in ${name}, an annotator signs in, rates typeset maths by keyboard, reloads and submits`, async ({
    stepmark,
  }, info) => {
    const missing = missingFor(browser);
    test.skip(missing.length > 0 && !process.env.CI, `It needs ${missing.join(" and ")}.`);
    expect(missing, "programs that are not installed").toEqual([]);
    const { ada } = await setUp(stepmark, [1, 2].map(solution));
    await ada.api("POST", "/links/use", { secret: new URL(ada.link).hash.slice(1), password: PASSWORD });

    await withBrowser(browser, async (driver) => {
      const press = (...keys) =>
        driver
          .actions()
          .sendKeys(...keys)
          .perform();
      const onScreen = (selector) => driver.findElement({ css: `.task-slot:not(.prerendered) ${selector}` });
      const expectText = (text) =>
        expect.poll(() => driver.executeScript("return document.body.innerText")).toContain(text);
      const screenshot = async (file) =>
        writeFileSync(info.outputPath(file), await driver.takeScreenshot(), "base64");

      await driver.get(stepmark.url + LABEL);
      await driver.findElement({ name: "name" }).sendKeys("ada");
      await driver.findElement({ name: "password" }).sendKeys(PASSWORD, Key.RETURN);
      await onScreen(".katex .sqrt");
      // The arrow is in the chemistry, which is typeset once mhchem has been fetched.
      await onScreen(".katex .x-arrow");
      await press("1", "2");
      await expectText("2 steps left to rate");
      await driver.navigate().refresh();
      await onScreen('[aria-label="Step 3"][aria-current]');
      await press("3", "w", "So $x^2 = 16$.", Key.RETURN);
      await onScreen(".written-preview .katex");
      await expect
        .poll(() =>
          driver.executeScript(() =>
            [...document.fonts].some(
              ({ family, status }) => family.includes("KaTeX_Math") && status === "loaded",
            ),
          ),
        )
        .toBe(true);
      expect(await driver.executeScript(widthsWithStrayPunctuation)).toEqual([]);
      await screenshot("rated.png");

      await press(Key.RETURN);
      await expectText("1 today");
      await press("h");
      await expectText("Error at step 3");
      await screenshot("history.png");
      await press(Key.ESCAPE, "3", Key.RETURN);
      await expectText("All done");
    });
    expect((await annotations(stepmark)).map(({ steps }) => steps)).toEqual(
      expect.arrayContaining([
        [{ rating: 1 }, { rating: 0 }, { rating: -1, written: "So $x^2 = 16$." }],
        [{ rating: -1 }],
      ]),
    );
  });
}
