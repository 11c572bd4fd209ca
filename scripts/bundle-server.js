import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build as bundle } from "esbuild";
import { ROOT } from "./setup.js";

/**
 * Writes the server's bundle, its migrations and the sample files into a folder.
 * @param {string} out
 * @returns {Promise<void>}
 */
export async function bundleServer(out) {
  for (const part of ["server", "migrations", "samples"])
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
  cpSync(join(ROOT, "samples"), join(out, "samples"), { recursive: true });
}
