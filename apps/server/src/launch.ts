/**
 * Loads the bundle that lies beside this file, with the bytecode that the build kept of it. Compiling is otherwise a
 * quarter of every start. Where there is none for this Node, or V8 refuses it, the bundle is compiled as usual.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

const BUNDLE = new URL("./program.cjs", import.meta.url);
// A tarball may be installed elsewhere than it was built, and V8 does not check for another platform.
const CACHE = new URL(`./${process.version}-${process.platform}-${process.arch}.cache`, import.meta.url);

const script = new Script(`(function (module, require, bundleUrl) {${readFileSync(BUNDLE, "utf8")}\n})`, {
  filename: fileURLToPath(BUNDLE),
  cachedData: existsSync(CACHE) ? readFileSync(CACHE) : undefined,
});
const loaded = { exports: {} };
script.runInThisContext()(loaded, createRequire(BUNDLE), BUNDLE.href);

export const program = loaded.exports as typeof import("./program.ts");

export const usedCache: boolean = script.cachedDataRejected === false;

/** Keeps the bytecode of every function that has run so far. */
export function saveCache(): void {
  writeFileSync(CACHE, script.createCachedData());
}
