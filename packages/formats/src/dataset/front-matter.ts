import type { ExportFormat } from "@stepmark/core";
import { stringify } from "yaml";
import { DATASET_FORMATS } from "./dataset-formats.ts";
import { featuresOf } from "./declare-schema.ts";
import { allColumns } from "./to-row.ts";

/** The YAML at the top of a dataset's README.md, which tells Hugging Face its files and columns. */
export function frontMatter(
  name: string,
  format: ExportFormat,
  files: { split: string; path: string }[],
): string {
  const facts = {
    pretty_name: name,
    tags: ["process-supervision", "stepmark"],
    configs: [{ config_name: "default", data_files: files }],
    dataset_info: { features: featuresOf(allColumns(DATASET_FORMATS[format].columns)) },
  };
  // Python reads YAML 1.1, in which a project called "no" would be false.
  return `---\n${stringify(facts, { version: "1.1", aliasDuplicateObjects: false })}---\n\n`;
}
