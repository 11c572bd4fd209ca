import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./setup.js";

/**
 * zod's translations of its messages are an eighth of what the server loads, and it uses only the built-in English.
 * @type {import("esbuild").Plugin}
 */
const withoutLocales = {
  name: "without-locales",
  setup: ({ onLoad }) => onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "export {};" })),
};

/** Runs `stepmark --version` with the server's modules loaded, and keeps the bytecode. */
const MAKE_CACHE = `
  const { program, saveCache } = await import("./launch.js");
  process.argv = ["node", "stepmark", "--version"];
  process.execArgv = [];
  process.on("exit", saveCache);
  await program.warmUp();
  await program.cli();`;

/**
 * esbuild leaves characters outside ASCII in regular expressions. With one of them, every thread would hold the whole
 * source at two bytes a character.
 * @param {string} file
 * @returns {void}
 */
function escapePatterns(file) {
  const source = readFileSync(file, "utf8");
  if (/\\\P{ASCII}/u.test(source))
    throw new Error(`${file} has a backslash before a character outside ASCII.`);
  writeFileSync(
    file,
    source.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

/**
 * Bundles everything but the native module, so that a command starts quickly and installs one dependency.
 * @param {string} folder
 * @returns {Promise<void>}
 */
export async function bundleServer(folder) {
  /** @type {import("esbuild").BuildOptions} */
  const shared = { absWorkingDir: ROOT, platform: "node", target: "node20.19", logLevel: "warning" };
  await build({
    ...shared,
    entryPoints: ["apps/server/src/program.ts"],
    outfile: join(folder, "program.cjs"),
    bundle: true,
    // Node 20 caches the bytecode only of a plain script, which has no `import` of its own.
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "bundleUrl" },
    // Fastify loads the last three only for JSON schemas and `inject`, which the program does not use.
    external: [
      "better-sqlite3",
      "@fastify/ajv-compiler",
      "@fastify/fast-json-stringify-compiler",
      "light-my-request",
    ],
    plugins: [withoutLocales],
    // Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
  });
  escapePatterns(join(folder, "program.cjs"));
  await build({ ...shared, entryPoints: ["apps/server/src/launch.ts"], outdir: folder, format: "esm" });
  for (const [file, part] of Object.entries({ "cli.js": "cli", "job-worker.js": "jobWorker" }))
    writeFileSync(join(folder, file), `import { program } from "./launch.js";\nawait program.${part}();\n`);
  execFileSync(process.execPath, ["--input-type=module", "--eval", MAKE_CACHE], { cwd: folder });
}
