/** Reads several files as one import. Each has its own format, and keeps the identity that it has alone. */
import { describeFormat, formatNumber, plural, type ReadOptions, UserError } from "@stepmark/core";
import type { InputFile, OpenedFile, ReadItem } from "../contract.ts";
import { type CountedWarnings, describeCounted } from "../counted-warnings.ts";
import { openFile, type SurveyOptions } from "../open-file.ts";
import { HARNESS_READERS } from "../readers/harnesses/index.ts";
import { ReasoningTally } from "../split/long-reasoning.ts";
import { joinEventFiles } from "./join-event-files.ts";
import { fileFinder, inReadingOrder, nameFile, PICTURE_NAME } from "./list-files.ts";

/** A preview looks at no more readable files than this. */
const FIRST_FILES = 20;
const NAMES_SHOWN = 5;
const DATA_NAME = /\.(?:jsonl?|ndjson|traj|eval|csv|tsv|xlsx|parquet|zip)(?:\.gz)?$/i;
/** Errors that say that a file is something else, such as a harness's settings, and not that it is damaged. */
const NOT_RECORDS = new Set(["empty-file", "missing-column", "unknown-column"]);

export async function openFiles(
  given: InputFile[],
  options: ReadOptions,
  survey: SurveyOptions = {},
): Promise<OpenedFile> {
  const files = joinEventFiles(inReadingOrder(given));
  const findFile = fileFinder(files);
  /** Files that are part of another's trace, such as a sub-agent's log. */
  const linked = new Set<InputFile>();
  const counted: CountedWarnings = new Map();
  const reasoning = new ReasoningTally();
  const open = (file: InputFile, { wholeFile, onProgress }: SurveyOptions): Promise<OpenedFile> =>
    openFile(file.open(), options, {
      wholeFile,
      onProgress,
      among: {
        name: file.name,
        counted,
        reasoning,
        link(path) {
          const found = findFile(path, file);
          if (found === file || !found) return undefined;
          linked.add(found);
          return found.open();
        },
      },
    });

  const formats = new Map<InputFile, string | null>();
  const failures = new Map<InputFile, UserError>();
  for (const file of files.filter(({ name }) => !PICTURE_NAME.test(name))) {
    try {
      formats.set(file, (await open(file, {})).format);
    } catch (error) {
      if (!(error instanceof UserError) || error.code === "unpacked-too-large") return nameFile(file)(error);
      failures.set(file, error);
    }
    survey.onProgress?.();
    if (!survey.wholeFile && formats.size === FIRST_FILES) break;
  }
  // Beside a harness's traces, a file that only has a key such as "prompt" is its settings or its results.
  if (HARNESS_READERS.some(({ name }) => [...formats.values()].includes(name)))
    for (const [file, format] of formats)
      if (format === "table" || format === "problems") formats.set(file, null);
  const isDamaged = (file: InputFile): boolean =>
    DATA_NAME.test(file.name) && !NOT_RECORDS.has(failures.get(file)?.code ?? "empty-file");
  const own = files.filter((file) => !linked.has(file));
  const toRead = own.filter((file) => formats.get(file) || isDamaged(file));
  const passedOver = own.filter(
    (file) => formats.get(file) === null || (failures.has(file) && !isDamaged(file)),
  );
  const readable = toRead.filter((file) => formats.has(file));
  if (!readable[0])
    throw nothingToRead(toRead[0] ?? passedOver.find(({ name }) => DATA_NAME.test(name)), failures);

  const first = await open(readable[0], survey);
  const mixture = describeFormats(readable.map((file) => formats.get(file) ?? ""));
  const notes = [...first.notes, ...mixture];
  if (passedOver.length > 0) notes.push(describePassedOver(passedOver));
  const unusedLabels = new Map<string, string>();
  const total = toRead.reduce((sum, file) => sum + file.size, 0);
  let progress = (): number => 0;

  async function* items(): AsyncGenerator<ReadItem> {
    let done = 0;
    for (const file of toRead) {
      const before = done;
      done += file.size;
      try {
        const opened = await open(file, survey);
        progress = () => (before + opened.progress() * file.size) / total;
        for await (const item of opened.items) yield { ...item, file };
        for (const note of opened.notes) if (!notes.includes(note)) notes.push(note);
        const advice = opened.warnings();
        for (const [index, key] of opened.unusedLabels().entries())
          unusedLabels.set(key, advice[index] ?? "");
      } catch (error) {
        if (!(error instanceof UserError) || !failures.has(file)) return nameFile(file)(error);
        yield {
          position: 0,
          place: file.name,
          file,
          invalid: { field: null, cause: error.message.replace(/\.$/, "") },
        };
      }
    }
  }
  return {
    ...first,
    hasSeveralFormats: mixture.length > 0,
    container: plural(toRead.length, "file"),
    notes,
    unusedLabels: () => [...unusedLabels.keys()],
    warnings: () => [...unusedLabels.values(), ...describeCounted(counted), ...reasoning.describe()],
    progress: () => progress(),
    items: items(),
  };
}

function nothingToRead(file: InputFile | undefined, failures: Map<InputFile, UserError>): UserError {
  const failure = file && failures.get(file);
  if (!failure) return new UserError("empty-file", "None of the files holds records to import.");
  return new UserError(failure.code, `None of the files could be read. ${file.name}: ${failure.message}`);
}

function describeFormats(formats: string[]): string[] {
  const counts = new Map<string, number>();
  for (const format of formats) counts.set(format, (counts.get(format) ?? 0) + 1);
  const listed = Array.from(
    counts,
    ([format, count]) => `${describeFormat(format)} (${formatNumber(count)})`,
  );
  return counts.size > 1 ? [`The files are in several formats: ${listed.join(", ")}.`] : [];
}

/** Those that look most like data are named first. */
function describePassedOver(files: InputFile[]): string {
  const names = files
    .map(({ name }) => name)
    .sort((a, b) => Number(DATA_NAME.test(b)) - Number(DATA_NAME.test(a)));
  const more = names.length > NAMES_SHOWN ? ` and ${formatNumber(names.length - NAMES_SHOWN)} more` : "";
  return `Passed over ${plural(names.length, "file")} with nothing to import: ${names.slice(0, NAMES_SHOWN).join(", ")}${more}. Import one alone to see why.`;
}
