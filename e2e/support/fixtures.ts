import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { Installation, PASSWORD } from "./installation.ts";
import { signInCookie } from "./sign-in-cookie.ts";

export { expect, PASSWORD };

export const test = base.extend<{ idle: Installation; stepmark: Installation; open }>({
  /** A fresh data folder, with no server running on it. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  idle: async ({}, use) => {
    const installation = new Installation();
    await use(installation);
    await installation.dispose();
  },

  /** A fresh data folder with a server on it. */
  stepmark: async ({ idle }, use) => {
    await idle.start();
    await use(idle);
    expect(idle.output, "the server logged no error").not.toContain('"level":50');
  },

  /** `open(person, path)` gives a page in a browser of that person's own. A console error fails the test. */
  open: async ({ browser, stepmark }, use) => {
    const errors: string[] = [];
    const contexts = [];
    await use(async (person, path = "/", options = {}) => {
      const context = await browser.newContext({ baseURL: stepmark.url, ...options });
      contexts.push(context);
      context.on("weberror", (error) => errors.push(String(error.error().stack)));
      context.on("console", (message) => {
        // The browser logs every refused or failed request, and tests cause those on purpose.
        if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
          errors.push(message.text());
      });
      if (person) await context.addCookies([signInCookie(stepmark, person)]);
      const page = await context.newPage();
      await page.goto(path);
      return page;
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },
});

/** The path of a public file, or null where the public files are absent. */
export function publicFile(name) {
  const folder = process.env.STEPMARK_PUBLIC_DATA;
  if (folder && !existsSync(join(folder, name))) throw new Error(`STEPMARK_PUBLIC_DATA holds no ${name}`);
  return folder ? join(folder, name) : null;
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Fails on any WCAG 2.2 AA violation of the page as it stands, in either theme. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  // Only colours differ between the themes.
  const rules = {
    dark: ["color-contrast", "link-in-text-block"],
    light: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
  };
  for (const [colorScheme, runOnly] of Object.entries(rules)) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(async (runOnly) => {
      const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"] });
      return violations.flatMap((rule) =>
        rule.nodes.map((node) => `${rule.id}: ${node.target}: ${node.failureSummary}`),
      );
    }, runOnly);
    expect(violations, `${page.url()}, ${colorScheme}`).toEqual([]);
  }
}
