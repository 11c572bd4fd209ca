import { z } from "zod";

/**
 * The type of a dataset's column. Any value may be null. `json` is text that holds any JSON value, and `picture`
 * refers to one of the row's `images`. A list of one type is a list of that type, and an object is a struct.
 */
export type ColumnType = Scalar | "json" | "picture" | "image" | readonly [ColumnType] | Columns;
export type Scalar = "string" | "int64" | "float64" | "bool" | "binary";
export interface Columns {
  readonly [name: string]: ColumnType;
}

export function isList(type: ColumnType): type is readonly [ColumnType] {
  return Array.isArray(type);
}

/** How the types that Parquet lacks are stored. */
export const STORED_AS = {
  json: "string",
  picture: { index: "int64", url: "string" },
  image: { bytes: "binary", path: "string" },
} as const satisfies Columns;

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The columns of an object's schema, so that a field added to the schema is added to the dataset. */
export function columnsOf(schema: z.ZodType): Columns {
  return typeOf(z.toJSONSchema(schema, { unrepresentable: "any" })) as Columns;
}

function typeOf(schema: JsonSchema): ColumnType {
  const [only, another] = schema.anyOf?.filter(({ type }) => type !== "null") ?? [];
  if (only) return another ? "json" : typeOf(only);
  const [type, other] = [schema.type].flat().filter((each) => each !== "null");
  if (other) return "json";
  if (type === "array" && typeof schema.items === "object") return [typeOf(schema.items as JsonSchema)];
  if (schema.properties) {
    const fields = Object.entries(schema.properties);
    return Object.fromEntries(
      fields.map(([name, field]) => [name, name === "images" ? ["picture"] : typeOf(field as JsonSchema)]),
    );
  }
  if (type === "integer" || schema.enum?.every(Number.isInteger)) return "int64";
  if (type === "number") return "float64";
  if (type === "boolean") return "bool";
  return type === "string" ? "string" : "json";
}
