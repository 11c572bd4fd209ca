import type { SchemaTree } from "hyparquet";

/**
 * Gives each float32 in a Parquet value as the shortest decimal that means it: 0.9, and not 0.8999999761581421.
 * Doubles are left alone.
 */
export function shortenFloats(value: unknown, node: SchemaTree): unknown {
  if (typeof value === "number") return node.element.type === "FLOAT" ? shortest(value) : value;
  if (typeof value !== "object" || value === null || !hasFloats(node)) return value;
  const [repeated] = node.children;
  const kind = node.element.converted_type ?? node.element.logical_type?.type;
  if (Symbol.iterator in value) {
    // A list's item is two levels down, or one in files of older writers.
    const item = kind === "LIST" ? (repeated?.children.length === 1 ? repeated.children[0] : repeated) : node;
    return Array.from(value as Iterable<unknown>, (each) => shortenFloats(each, item ?? node));
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      const child =
        kind === "MAP" ? repeated?.children[1] : node.children.find(({ element }) => element.name === key);
      return [key, child ? shortenFloats(item, child) : item];
    }),
  );
}

function hasFloats({ element, children }: SchemaTree): boolean {
  return element.type === "FLOAT" || children.some(hasFloats);
}

/** Six digits always survive a float32, and nine always tell it from its neighbours. */
function shortest(float: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return Number(float.toPrecision(9));
}
