// Bundles the server and the web app into dist/, or into the folder given.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build as buildWeb } from "vite";
import { bundleServer } from "./bundle-server.js";
import { ROOT } from "./setup.js";

const out = resolve(ROOT, process.argv[2] ?? "dist");
rmSync(join(out, ".stamp"), { force: true });

await bundleServer(out);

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
