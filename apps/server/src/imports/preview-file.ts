import { posix } from "node:path";
import {
  type AnnotationRecord,
  firstErrorOf,
  type ImportPreview,
  type ReadOptions,
  type Task,
  UserError,
} from "@stepmark/core";
import { READ_FORMATS } from "@stepmark/formats";
import { toInline } from "../store/images/image-file.ts";
import { presentImages } from "../store/images/present-images.ts";
import type { Project } from "../store/projects.ts";
import { type ImportPath, withInput } from "./input-files.ts";
import type { LoadedRecord } from "./load-images.ts";
import { protocolWarning } from "./summarise-import.ts";

const RECORDS_SHOWN = 5;
const RECORDS_READ = 50;
const STEPS_SHOWN = 100;
/** Of one record. */
const IMAGE_BYTES_SHOWN = 2 * 1024 ** 2;
/** A file up to this size is surveyed whole, as its import will be. */
const SURVEYED_BYTES = 4 * 1024 ** 2;

/** Reads only the start of a file, and stores nothing. */
export function previewFile(
  project: Project,
  path: ImportPath,
  options: ReadOptions,
): Promise<ImportPreview> {
  return withInput({ path }, async ({ open, size, images }) => {
    const file = await open(options, { wholeFile: size <= SURVEYED_BYTES });
    const records: ImportPreview["records"] = [];
    let read = 0;
    let error: string | null = null;
    try {
      for await (const item of file.items) {
        if ("record" in item) {
          const { steps, annotations } = item.record;
          const shown = withInlineImages(
            await images.load(
              { ...item.record, steps: steps?.slice(0, STEPS_SHOWN) ?? [] },
              item.place,
              posix.dirname(item.file?.name ?? "."),
            ),
          );
          records.push({
            place: item.place,
            ...shown,
            stepCount: steps?.length ?? 0,
            labels: previewLabels(annotations[0]),
          });
        }
        if (records.length === RECORDS_SHOWN || read++ === RECORDS_READ) break;
      }
    } catch (failure) {
      // The columns are still needed, so that the user can say which is which.
      if (!(failure instanceof UserError)) throw failure;
      error = failure.message;
    }
    const { format, container, columns, fields, split, hasScores, notes } = file;
    const warning = protocolWarning(project, file);
    return {
      format,
      container,
      columns,
      paths: file.listPaths(),
      isTable: file.isTable,
      labelReading: file.labelReading,
      outcomeLike: file.outcomeLike,
      unusedLabels: file.unusedLabels(),
      fields,
      split,
      hasMessages: file.hasMessages,
      suggestedSplit: file.suggestedSplit(),
      hasScores,
      notes: [...notes, ...images.describe()],
      warning,
      error,
      records,
      formats: [...READ_FORMATS],
    };
  });
}

function withInlineImages({ problem, expectedAnswer, images, steps, imageFiles }: LoadedRecord): Task {
  let room = IMAGE_BYTES_SHOWN;
  const marked = (steps ?? []).map((step) =>
    step.extra?.think === true ? { ...step, isThinking: true } : step,
  );
  return presentImages({ problem, expectedAnswer, images, steps: marked }, (hash) => {
    const file = imageFiles?.get(hash);
    if (!file || room <= 0) return null;
    room -= file.bytes.length;
    return toInline(file).url;
  });
}

function previewLabels(annotation: AnnotationRecord | undefined): ImportPreview["records"][number]["labels"] {
  if (!annotation) return null;
  const { labels, kind } = annotation;
  const ratings = labels.steps.slice(0, STEPS_SHOWN).map((step) => step.rating);
  return { ratings, firstError: firstErrorOf(labels), byModel: kind === "model" };
}
