/** The difference between two JSON texts, down to the order of keys and how numbers are written. */
import { z } from "zod";
import { parseJson } from "./parse-json.ts";
import { jsonTokens } from "./tokens.ts";

const path = z.array(z.union([z.string(), z.int()]));

export const patchSchema = z.union([
  // The value is kept as text, which no later JSON.parse can round or reorder.
  z.strictObject({ path, json: z.string().refine((json) => "value" in parseJson(json), "must be JSON") }),
  // The object has just these keys, in this order.
  z.strictObject({ path, keys: z.array(z.string()) }),
]);
type Patch = z.infer<typeof patchSchema>;

/** A scalar is its JSON text. */
type Tree = string | Tree[] | Map<string, Tree>;

export function findPatches(from: string, to: string): Patch[] {
  return [...differences(parseTree(from), parseTree(to), [])];
}

/** The result has the separators of Python's `json.dumps`. A patch whose path no longer exists is skipped. */
export function applyPatches(json: string, patches: Patch[]): string {
  const root = parseTree(json);
  for (const patch of patches) {
    if ("keys" in patch) reorder(descend(root, patch.path), patch.keys);
    else replace(descend(root, patch.path.slice(0, -1)), patch.path.at(-1), parseTree(patch.json));
  }
  return serialise(root);
}

function* differences(from: Tree | undefined, to: Tree, path: Patch["path"]): Generator<Patch> {
  if (from instanceof Map && to instanceof Map) {
    for (const [key, value] of to) yield* differences(from.get(key), value, [...path, key]);
    const keys = [...to.keys()];
    const withAdded = [...new Set([...from.keys(), ...keys])];
    if (withAdded.some((key, index) => key !== keys[index])) yield { path, keys };
  } else if (Array.isArray(from) && Array.isArray(to) && from.length === to.length) {
    for (const [index, value] of to.entries()) yield* differences(from[index], value, [...path, index]);
  } else if (from !== to) {
    yield { path, json: serialise(to) };
  }
}

function descend(root: Tree, path: Patch["path"]): Tree | undefined {
  return path.reduce<Tree | undefined>((node, key) => {
    if (node instanceof Map) return node.get(String(key));
    return Array.isArray(node) ? node[Number(key)] : undefined;
  }, root);
}

function replace(parent: Tree | undefined, key: string | number | undefined, value: Tree): void {
  if (parent instanceof Map && typeof key === "string") parent.set(key, value);
  else if (Array.isArray(parent) && typeof key === "number" && key in parent) parent[key] = value;
}

function reorder(node: Tree | undefined, keys: string[]): void {
  if (!(node instanceof Map)) return;
  const before = new Map(node);
  node.clear();
  for (const key of keys) {
    const value = before.get(key);
    if (value !== undefined) node.set(key, value);
  }
}

/** Takes only text that `parseJson` has accepted. */
function parseTree(json: string): Tree {
  const tokens = jsonTokens(json);
  const next = (): string => {
    const token = tokens.next().value;
    if (token === undefined) throw new Error("The JSON text ends early.");
    return token === "," || token === ":" ? next() : token;
  };
  const read = (token: string): Tree => {
    if (token === "[") {
      const items: Tree[] = [];
      for (let item = next(); item !== "]"; item = next()) items.push(read(item));
      return items;
    }
    if (token === "{") {
      const entries = new Map<string, Tree>();
      for (let key = next(); key !== "}"; key = next()) entries.set(JSON.parse(key), read(next()));
      return entries;
    }
    return token.startsWith('"') ? JSON.stringify(JSON.parse(token)) : token;
  };
  return read(next());
}

function serialise(tree: Tree): string {
  if (typeof tree === "string") return tree;
  if (Array.isArray(tree)) return `[${tree.map(serialise).join(", ")}]`;
  return `{${Array.from(tree, ([key, value]) => `${JSON.stringify(key)}: ${serialise(value)}`).join(", ")}}`;
}
