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

// Everything but the native module is bundled, so that an installation has one dependency.
await bundle({
  absWorkingDir: ROOT,
  entryPoints: { cli: "apps/server/src/cli.ts", "job-worker": "apps/server/src/app/job-worker.ts" },
  outdir: join(out, "server"),
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: ["better-sqlite3"],
  // The CommonJS libraries in the bundle need `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  // Names are kept, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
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
