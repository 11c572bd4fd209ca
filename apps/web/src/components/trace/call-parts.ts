import type { ToolCall } from "@stepmark/core";
import { readableEntries, readableJson } from "../editor/readable-json.ts";
import { languageOf } from "../rich-text/colour-code.ts";
import { type DiffLine, editLines, holdsPatch, patchLines } from "./diff-html.ts";

/** A piece of a call's arguments. `name` is the argument's, where there are several. */
export type CallPart = { name?: string } & ({ code: string; language?: string } | { diff: DiffLine[] });

export interface CallParts {
  /** The arguments that are neither code nor an edit, as an outline. */
  outline: string;
  parts: CallPart[];
  /** The language of the file that the call names. */
  language?: string;
}

type Arguments = Record<string, unknown>;

const PATH = /^(?:(?:target_?)?file_?(?:path|name)?|path)$/i;
const COMMAND = /^(?:command|cmd|keystrokes|script)$/;
const CODE = /^(?:code|sql|file_text|new_str|replacement_text|new_source)$/;
const FILE_TEXT = /^(?:file_?(?:text|contents?)|contents?)$/;
/** `cat > a.py <<EOF`, in either order, or the same with `tee`. */
const HERE_DOCUMENT = /\b(?:cat\b(?=.*>)|tee\b).*<</;
const SHELL_TOOL = /bash|shell|terminal|exec|run|cmd|command/i;
const BEFORE = /^(?:old_?(?:str|string|text|content|code)?|search)$/i;
const AFTER = /^(?:new_?(?:str|string|text|content|code)?|replace)$/i;

/** Splits a call's arguments into commands, code, diffs and the rest. Every argument appears once. */
export function callParts({ name: tool, arguments: source }: ToolCall): CallParts {
  const entries = readableEntries(source);
  if (!entries) {
    const outline = readableJson(source);
    if (outline !== source || source.trim() === "") return { outline, parts: [] };
    return { outline: "", parts: [codePart(source, languageOfTool(tool))] };
  }
  const values: Arguments = JSON.parse(source);
  const language = languageOf(textAt(values, PATH)?.[1]);
  const edit = editOf(values);
  const outline: string[] = [];
  const parts: CallPart[] = [];
  for (const { key, lines, isRepeated } of entries) {
    const value = isRepeated ? undefined : values[key];
    if (!isRepeated && edit?.keys.includes(key)) {
      if (key === edit.keys[0]) parts.push({ name: edit.keys.join(" → "), diff: edit.diff });
    } else if (isListOf(value, (item) => editOf(item)?.isWhole)) {
      parts.push(...value.map((item, at) => ({ name: `${key} ${at + 1}`, diff: editOf(item)?.diff ?? [] })));
    } else if (COMMAND.test(key) && isListOf(value, (word) => typeof word === "string")) {
      // Such as ["bash", "-lc", "…"], where the script is the last word.
      const words = value as string[];
      const hasScript = words.length > 1 && /^(?:-l?c|apply_patch)$/.test(words.at(-2) ?? "");
      const quoted = words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word)));
      if (hasScript) outline.push(`${key}: ${quoted.slice(0, -1).join(" ")}`);
      parts.push(codePart(hasScript ? (words.at(-1) ?? "") : quoted.join(" "), "bash"));
    } else if (typeof value !== "string" || value.trim() === "") {
      outline.push(...lines);
    } else if (COMMAND.test(key) && (SHELL_TOOL.test(tool) || /\s/.test(value))) {
      parts.push({ name: key, ...codePart(value, languageOfTool(tool) ?? "bash") });
    } else if (CODE.test(key) ? language || /[\s(]/.test(value) : value.includes("\n")) {
      const own =
        key === "sql"
          ? key
          : key === "code"
            ? String(values.language ?? languageOfTool(tool) ?? "python")
            : undefined;
      parts.push({ name: key, ...codePart(value, language ?? own) });
    } else outline.push(...lines);
  }
  const isOnlyCommand = parts.length === 1 && COMMAND.test(parts[0]?.name ?? "");
  if (isOnlyCommand) delete parts[0]?.name;
  return { outline: outline.join("\n"), parts, language };
}

/** Whether a part is the contents of a file that is written whole, as opposed to a command or an edit. */
export function writesFile(part: CallPart): boolean {
  if ("code" in part) return FILE_TEXT.test(part.name ?? "") || HERE_DOCUMENT.test(part.code);
  return part.diff.every(({ kind }) => kind !== "removed" && kind !== "same");
}

function codePart(code: string, language: string | undefined): CallPart {
  return holdsPatch(code) ? { diff: patchLines(code.replace(/\n$/, "")) } : { code, language };
}

function languageOfTool(tool: string): string | undefined {
  if (/python|jupyter/i.test(tool)) return "python";
  return /bash|shell|terminal/i.test(tool) ? "bash" : undefined;
}

function isListOf(value: unknown, fits: (item: unknown) => unknown): value is unknown[] {
  return Array.isArray(value) && value.length > 0 && value.every(fits);
}

function textAt(values: Arguments, key: RegExp): [key: string, text: string] | undefined {
  return Object.entries(values).find(
    (entry): entry is [string, string] => key.test(entry[0]) && typeof entry[1] === "string",
  );
}

function editOf(value: unknown): { keys: string[]; diff: DiffLine[]; isWhole: boolean } | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const [before, after] = [BEFORE, AFTER].map((key) => textAt(value as Arguments, key));
  if (!before || !after) return undefined;
  return {
    keys: [before[0], after[0]],
    diff: editLines(before[1], after[1]),
    isWhole: Object.keys(value).length === 2,
  };
}
