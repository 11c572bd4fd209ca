import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const MANUAL = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "samples/README.md", ...MANUAL.map((name) => `docs/${name}`)];

const withoutCodeBlocks = (file: string) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");

/** A page's headings, spelled as GitHub spells their anchors. */
const anchorsOf = (file: string) =>
  Array.from(withoutCodeBlocks(file).matchAll(/^#+ (.+)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function relativeLinksOf(file: string) {
  const prose = withoutCodeBlocks(file).replace(/`[^`\n]*`/g, "");
  return Array.from(prose.matchAll(/\]\((?!\w+:)(.+?)\)/g), ([, link]) => link);
}

it.each(PAGES)("every relative link and anchor in %s resolves", (page) => {
  const file = join(ROOT, page);
  const broken = relativeLinksOf(file).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(file), path) : file;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

it("the manual's index links to every page", () => {
  const linked = relativeLinksOf(join(ROOT, "docs/README.md"));
  expect(MANUAL.filter((name) => !linked.includes(name))).toEqual(["README.md"]);
});
