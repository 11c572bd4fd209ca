// Bundles the server and the web app into dist/, or into the folder given.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build as bundle } from "esbuild";
import { build as buildWeb } from "vite";
import { ROOT } from "./setup.js";

const out = resolve(ROOT, process.argv[2] ?? "dist");
for (const part of [".stamp", "server", "migrations"])
  rmSync(join(out, part), { recursive: true, force: true });

/**
 * zod's translations of its messages are an eighth of what the server loads, and it uses only the built-in English.
 * @type {import("esbuild").Plugin}
 */
const withoutLocales = {
  name: "without-locales",
  setup: ({ onLoad }) => onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "export {};" })),
};

// Everything but the native module is bundled, so that a command starts quickly and installs one dependency.
await bundle({
  absWorkingDir: ROOT,
  entryPoints: { cli: "apps/server/src/cli.ts", "job-worker": "apps/server/src/job-worker.ts" },
  outdir: join(out, "server"),
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  // Fastify loads the last three only for JSON schemas and `inject`, which the program does not use.
  external: [
    "better-sqlite3",
    "@fastify/ajv-compiler",
    "@fastify/fast-json-stringify-compiler",
    "light-my-request",
  ],
  plugins: [withoutLocales],
  // Much of the start goes on reading the source. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // Bundled CommonJS packages still require Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  logLevel: "warning",
});
cpSync(join(ROOT, "db/migrations"), join(out, "migrations"), { recursive: true });

await buildWeb({
  root: join(ROOT, "apps/web"),
  logLevel: "warn",
  build: { outDir: join(out, "web"), emptyOutDir: true },
});
const assets = join(out, "web/assets");
for (const name of readdirSync(assets).filter((each) => /\.(js|css)$/.test(each))) {
  const content = readFileSync(join(assets, name));
  writeFileSync(join(assets, `${name}.gz`), gzipSync(content, { level: 9 }));
  writeFileSync(
    join(assets, `${name}.br`),
    brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
  );
}
