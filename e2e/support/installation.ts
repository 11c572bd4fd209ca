import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { SEED_FLAG } from "../../scripts/test-seed.js";

export const CLI = resolve(process.env.STEPMARK_BUILD ?? "dist", "server/cli.js");
export const PASSWORD = "correct horse battery";

/** The built program on a data folder of its own: a real server process, and the command line. */
export class Installation {
  folder = mkdtempSync(join(tmpdir(), "stepmark-"));
  data = join(this.folder, "data");
  url = "";
  /** All that the server has printed. */
  output = "";
  server;
  #admin;

  /** Starts the server, on the same port as before if it has run already. */
  async start(env = {}) {
    const port = this.url ? new URL(this.url).port : "0";
    const from = this.output.length;
    this.server = spawn(process.execPath, [SEED_FLAG, CLI, "serve", "--data", this.data, "--port", port], {
      env: { ...process.env, ...env },
    });
    await new Promise((ready, fail) => {
      const read = (chunk) => {
        this.output += chunk;
        const found = /listening on (http:\S+)/.exec(this.output.slice(from));
        if (found) {
          this.url = found[1];
          ready(undefined);
        }
      };
      this.server.stdout.on("data", read);
      this.server.stderr.on("data", read);
      this.server.on("exit", () => fail(new Error(`The server exited:\n${this.output}`)));
    });
  }

  async stop(signal = "SIGTERM") {
    if (!this.server || this.server.exitCode !== null || this.server.signalCode) return;
    this.server.kill(signal);
    await once(this.server, "exit");
  }

  async dispose() {
    await this.stop("SIGKILL");
    rmSync(this.folder, { recursive: true, force: true });
  }

  spawn(...args) {
    return spawn(process.execPath, [SEED_FLAG, CLI, ...args, "--data", this.data]);
  }

  /** Runs a command, whether or not it succeeds. */
  run(args, input = ""): Promise<{ code: number; stdout: string; stderr: string }> {
    return new Promise((done) => {
      const child = execFile(
        process.execPath,
        [SEED_FLAG, CLI, ...args, "--data", this.data],
        { maxBuffer: 2 ** 28 },
        (error, stdout, stderr) => done({ code: error ? Number(error.code) : 0, stdout, stderr }),
      );
      child.stdin.on("error", () => {}).end(input);
    });
  }

  /** Runs a command that must succeed, and gives its standard output. */
  async cli(...args) {
    const { code, stdout, stderr } = await this.run(args);
    if (code !== 0) throw new Error(`stepmark ${args.join(" ")} failed:\n${stderr}`);
    return stdout;
  }

  async json(...args) {
    return JSON.parse(await this.cli(...args, "--json"));
  }

  /** Writes records as a JSON Lines file, and gives its path. */
  file(records, name = `${crypto.randomUUID()}.jsonl`) {
    const path = join(this.folder, name);
    writeFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    return path;
  }

  /** Imports records, or the file at a path. */
  import(project, records, ...flags) {
    return this.json(
      "import",
      typeof records === "string" ? records : this.file(records),
      "--project",
      project,
      ...flags,
    );
  }

  async export(project, ...flags) {
    const text = await this.cli("export", "--project", project, ...flags);
    return text
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  /** Adds people, each with a one-time `link` and an `api` function that calls as them. */
  async add(role, project, ...names) {
    const people = await this.json(
      "user",
      "add",
      ...names,
      "--role",
      role,
      "--with-token",
      ...(project ? ["--project", project] : []),
    );
    return people.map((person) => ({
      ...person,
      api: (method, path, body) => this.request(person.token, method, path, body),
    }));
  }

  /** An admin, for setting a scene through the API. */
  async admin() {
    this.#admin ??= (await this.add("admin", null, "admin"))[0];
    return this.#admin;
  }

  async request(token, method, path, body) {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, ...(body ? { "content-type": "application/json" } : {}) },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return JSON.parse(text);
  }
}
