import { readFileSync } from "node:fs";

export const DOCUMENT = ["formats", "traces"]
  .map((page) => readFileSync(new URL(`../../../../docs/${page}.md`, import.meta.url), "utf8"))
  .join("\n## \n")
  .replaceAll("\r\n", "\n");

/** The code blocks under a format's heading in the manual. */
export function examplesOf(format: string): string[] {
  const section = DOCUMENT.split(/^#{2,3} /m).find((text) => text.startsWith(`${format}\n`)) ?? "";
  return Array.from(section.matchAll(/^```\w+\n(.*?)^```/gms), (match) => match[1]);
}

export const exampleOf = (format: string) => JSON.parse(examplesOf(format)[0]);
