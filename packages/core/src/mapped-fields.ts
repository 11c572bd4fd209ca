/** The parts of a record that a column of a plain table can fill. */
export const TABLE_FIELDS = [
  "problem",
  "solution",
  "thinking",
  "expectedAnswer",
  "answer",
  "isCorrect",
  "id",
] as const;
export type TableField = (typeof TABLE_FIELDS)[number];

/** The parts that can be mapped in a file of any format. */
export const ADDED_FIELDS = ["context", "images", "firstError", "ratings"] as const;

export const MAPPED_FIELDS = [...TABLE_FIELDS, ...ADDED_FIELDS] as const;
export type MappedField = (typeof MAPPED_FIELDS)[number];
