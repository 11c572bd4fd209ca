/** A dataset's columns, as Parquet and as Hugging Face's `datasets` declare them. */
import type { SchemaElement } from "hyparquet-writer";
import { type Columns, type ColumnType, isList, type Scalar, STORED_AS } from "./column-types.ts";

const PARQUET_TYPES: Record<Scalar, Partial<SchemaElement>> = {
  string: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  binary: { type: "BYTE_ARRAY" },
  int64: { type: "INT64" },
  float64: { type: "DOUBLE" },
  bool: { type: "BOOLEAN" },
};

export function parquetSchema(columns: Columns): SchemaElement[] {
  const fields = Object.entries(columns);
  return [{ name: "root", num_children: fields.length }, ...fields.flatMap(elementsOf)];
}

function elementsOf([name, type]: [string, ColumnType]): SchemaElement[] {
  const field = { name, repetition_type: "OPTIONAL" } as const;
  if (type === "json" || type === "picture" || type === "image") return elementsOf([name, STORED_AS[type]]);
  if (typeof type === "string") return [{ ...field, ...PARQUET_TYPES[type] }];
  if (isList(type)) {
    return [
      { ...field, converted_type: "LIST", num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      ...elementsOf(["element", type[0]]),
    ];
  }
  const fields = Object.entries(type);
  return [{ ...field, num_children: fields.length }, ...fields.flatMap(elementsOf)];
}

/** Makes `datasets` decode the pictures of a file that has no card. Its releases before 4 know no `List`. */
export const PARQUET_METADATA = {
  key: "huggingface",
  value: JSON.stringify({
    info: { features: { images: { _type: "Sequence", feature: { _type: "Image" } } } },
  }),
};

/** The `features` of a card's front matter. */
export function featuresOf(columns: Columns): object[] {
  return Object.entries(columns).map(([name, type]) => ({ name, ...featureOf(type) }));
}

function featureOf(type: ColumnType): { dtype?: string; list?: unknown; struct?: object[] } {
  if (type === "json" || type === "picture") return featureOf(STORED_AS[type]);
  if (typeof type === "string") return { dtype: type };
  if (!isList(type)) return { struct: featuresOf(type) };
  const item = featureOf(type[0]);
  return { list: item.dtype ?? item.struct ?? item };
}
