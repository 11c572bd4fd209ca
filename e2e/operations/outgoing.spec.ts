import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "../runs/scene.ts";
import { expect } from "../support/fixtures.ts";
import { populate } from "./scene.ts";

/** Loaded first in the server and in each of its threads. Every HTTP client in Node goes through this method. */
const noteConnections = (file) => `
  const { Socket } = require("node:net");
  const { connect } = Socket.prototype;
  Socket.prototype.connect = function (...args) {
    const [{ host, port }] = args.flat();
    require("node:fs").appendFileSync(${JSON.stringify(file)}, host + ":" + port + "\\n");
    return connect.apply(this, args);
  };`;

async function finish(api, path, body) {
  const started = await api("POST", path, body);
  return api("GET", `/jobs/${(started.job ?? started).id}?wait=50`);
}

test("the server connects to nothing but a connected model", async ({ idle, model }) => {
  const [notes, preload] = [join(idle.folder, "connections"), join(idle.folder, "note.cjs")];
  writeFileSync(notes, "");
  writeFileSync(preload, noteConnections(notes));
  await idle.start({ NODE_OPTIONS: `--require ${JSON.stringify(preload)}` });
  const { api } = await idle.admin();
  await populate(idle, 2, 1);
  expect(await finish(api, "/projects/p/exports", {})).toMatchObject({ state: "done" });
  expect(readFileSync(notes, "utf8")).toBe("");

  await finish(api, "/projects/p/runs", { kind: "generate", model: "m", samples: 1, limit: 1 });
  expect(new Set(readFileSync(notes, "utf8").trim().split("\n"))).toEqual(new Set([new URL(model.url).host]));
});

test("a model's certificate is checked, and NODE_EXTRA_CA_CERTS trusts a private one", async ({ idle }) => {
  const [key, cert] = [join(idle.folder, "key.pem"), join(idle.folder, "cert.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=model -addext subjectAltName=IP:127.0.0.1";
  const made = spawnSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert]);
  test.skip(made.error !== undefined, "It needs openssl to make a certificate.");
  let requests = 0;
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) => {
    requests++;
    response.writeHead(400).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    await idle.import("p", [{ problem: "Add one and one.", steps: ["It is two."] }]);
    await idle.cli(
      "model",
      "add",
      "m",
      "--url",
      `https://127.0.0.1:${server.address().port}`,
      "--model",
      "m",
    );
    const judge = ["run", "judge", "--project", "p", "--model", "m"];
    expect(await idle.run(judge)).toMatchObject({ code: 1, stderr: expect.stringContaining("SELF_SIGNED") });
    expect(requests).toBe(0);

    await idle.start({ NODE_EXTRA_CA_CERTS: cert });
    await finish((await idle.admin()).api, "/projects/p/runs", { kind: "judge", model: "m" });
    expect(requests).toBe(1);
  } finally {
    server.close().closeAllConnections();
  }
});
