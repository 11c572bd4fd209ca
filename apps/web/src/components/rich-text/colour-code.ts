import "./colour-code.css";
import hljs from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import diff from "highlight.js/lib/languages/diff";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import markdown from "highlight.js/lib/languages/markdown";
import php from "highlight.js/lib/languages/php";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { escapeText, UNSEEN } from "./escape-text.ts";

const LANGUAGES = {
  bash,
  c,
  cpp,
  csharp,
  css,
  diff,
  go,
  ini,
  java,
  javascript,
  json,
  markdown,
  php,
  python,
  ruby,
  rust,
  sql,
  typescript,
  xml,
  yaml,
};
for (const [name, language] of Object.entries(LANGUAGES)) hljs.registerLanguage(name, language);
hljs.registerAliases(["shell", "console", "mswea_bash_command"], { languageName: "bash" });
hljs.registerAliases(["python3", "py3"], { languageName: "python" });

/** Longer code, or code with a longer line, stays plain. That bounds the time that colouring can take. */
const MAX_LENGTH = 30_000;
const MAX_LINE = 2000;

/** The language of a file's name, if it is one that is coloured. */
export function languageOf(path: string | undefined): string | undefined {
  const extension = /\.(\w+)$/.exec(path ?? "")?.[1];
  return extension && hljs.getLanguage(extension) ? extension : undefined;
}

/** Code as inert HTML. The language is never guessed: wrong colours mislead more than none. */
export function codeHtml(code: string, language: string | undefined): string {
  const isPlain =
    code.length > MAX_LENGTH || UNSEEN.test(code) || code.split("\n").some((line) => line.length > MAX_LINE);
  if (isPlain || !language || !hljs.getLanguage(language)) return escapeText(code);
  return hljs.highlight(code, { language, ignoreIllegals: true }).value;
}

/** Colours the fenced blocks of rendered text that name their language. */
export function colourBlocks(root: Element): void {
  for (const code of root.querySelectorAll(".rich-language + code:not(:has(*))"))
    code.innerHTML = codeHtml(code.textContent, code.previousElementSibling?.textContent.split(" ")[0]);
}
