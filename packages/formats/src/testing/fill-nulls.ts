const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Gives each object the keys of all its fellows, with null for those that it lacks, as DuckDB and Arrow do. */
export function fillNulls(values, fellows = values) {
  const objects = fellows.filter(isObject);
  const keys = [...new Set(objects.flatMap(Object.keys))];
  return values.map((value) => {
    if (Array.isArray(value)) return fillNulls(value, fellows.filter(Array.isArray).flat());
    if (!isObject(value)) return value;
    const filled = (key) =>
      fillNulls(
        [value[key] ?? null],
        objects.map((each) => each[key]),
      )[0];
    return Object.fromEntries(keys.map((key) => [key, filled(key)]));
  });
}
