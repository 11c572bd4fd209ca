import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "../support/fixtures.ts";
import { BUILD, sums } from "./scene.ts";

test("the packed tarball serves, runs a job and backs up, with nothing beside it but its dependencies", async ({
  idle,
}) => {
  const [source, installed] = [join(idle.folder, "source"), join(idle.folder, "package")];
  // Without its scripts, so that packing does not build again.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  cpSync(BUILD, join(source, "dist"), { recursive: true });
  cpSync("bin", join(source, "bin"), { recursive: true });
  cpSync(".gitignore", join(source, ".gitignore"));
  writeFileSync(join(source, "package.json"), JSON.stringify(manifest));
  const [{ filename }] = JSON.parse(
    execFileSync("npm", ["pack", "--json"], { cwd: source, encoding: "utf8" }),
  );
  execFileSync("tar", ["-xzf", join(source, filename), "-C", idle.folder]);
  // Installing them would compile SQLite for minutes.
  mkdirSync(join(installed, "node_modules"));
  for (const name of Object.keys(manifest.dependencies))
    symlinkSync(resolve("node_modules", name), join(installed, "node_modules", name));

  const admin = await idle.admin();
  await idle.import("p", sums(1));
  const args = ["serve", "--port", "0", "--data", idle.data, "--backup-every", "1d", "--json"];
  idle.server = spawn(join(installed, manifest.bin.stepmark), args, { cwd: idle.folder });
  idle.server.stderr.on("data", (chunk) => (idle.output += chunk));
  idle.url = JSON.parse((await once(idle.server.stdout, "data"))[0]).url;

  const page = await (await fetch(idle.url)).text();
  const script = await fetch(new URL(/src="([^"]+\.js)"/.exec(page)[1], idle.url));
  expect([script.status, script.headers.get("content-type")]).toEqual([
    200,
    expect.stringContaining("javascript"),
  ]);
  const withoutPrefix = await fetch(`${idle.url}/projects`, { headers: { authorization: "Bearer token" } });
  expect((await withoutPrefix.json()).error.message).toContain("begin with /api/v1");
  const { paths } = await (await fetch(`${idle.url}/api/v1/openapi.json`)).json();
  expect(paths["/api/v1/projects"].post.requestBody.content["application/json"].schema.required).toContain(
    "name",
  );
  await expect(admin.api("POST", "/projects", { name: 1 })).rejects.toThrow(
    "expected string, received number",
  );
  const job = await admin.api("POST", "/projects/p/exports", { format: "stepmark" });
  expect(await admin.api("GET", `/jobs/${job.id}?wait=30`)).toMatchObject({
    state: "done",
    result: { records: 1 },
  });
  await expect.poll(() => idle.output).toContain("backed up");
});

test("an installation whose install script was skipped says so", ({ idle }) => {
  for (const part of ["server", "migrations"])
    cpSync(join(BUILD, part), join(idle.folder, part), { recursive: true });
  writeFileSync(join(idle.folder, "package.json"), '{"type": "module"}');
  for (const part of ["better-sqlite3/lib", "better-sqlite3/package.json", "bindings", "file-uri-to-path"])
    cpSync(join("node_modules", part), join(idle.folder, "node_modules", part), { recursive: true });
  const args = [join(idle.folder, "server/cli.js"), "check", "--data", idle.data];
  expect(spawnSync(process.execPath, args, { encoding: "utf8", env: {} })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^[^\n]*SQLite's module is not compiled[^\n]*\n$/),
  });
});
