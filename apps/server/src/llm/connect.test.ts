import { inspect } from "node:util";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { FAULTS, startScriptedServer } from "../runs/testing/scripted-server.ts";
import { connect } from "./connect.ts";

const KEY = "made-up-key-0123456789";
afterEach(() => vi.unstubAllEnvs());

async function serve() {
  const server = await startScriptedServer();
  onTestFinished(server.close);
  return server;
}

async function ask(server, keyEnv) {
  const options = { temperature: 0, maxTokens: 50, timeout: 10, signal: new AbortController().signal };
  const client = await connect({ name: "m", url: server.url, model: "served", keyEnv }, options);
  return client.chat([{ role: "user", content: "Hello" }]);
}

test("a request holds only the named key and the common fields, whatever OPENAI_* variables say", async () => {
  const [server, other] = [await serve(), await serve()];
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"])
    vi.stubEnv(`OPENAI_${name}`, "ambient");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Extra: ambient");
  vi.stubEnv("OPENAI_BASE_URL", other.url);
  vi.stubEnv("OPENAI_LOG", "debug");
  vi.stubEnv("TEST_KEY", KEY);
  const logs = ["debug", "info"].map((level) => vi.spyOn(console, level));
  await ask(server, null);
  await ask(server, "TEST_KEY");

  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, `Bearer ${KEY}`]);
  expect(JSON.stringify(server.requests)).not.toContain("ambient");
  expect([other.requests, ...logs.map((log) => log.mock.calls)]).toEqual([[], [], []]);
  expect(server.requests[0].path).toBe("/v1/chat/completions");
  expect(server.requests[0].body).toEqual({
    model: "served",
    messages: [{ role: "user", content: "Hello" }],
    temperature: 0,
    max_tokens: 50,
    max_completion_tokens: 50,
  });
});

test("a redirect is not followed", async () => {
  const [server, other] = [await serve(), await serve()];
  server.script = () => FAULTS.status(307, "Moved", { location: `${other.url}/chat/completions` });
  await expect(ask(server, null)).rejects.toThrow("redirect");
  expect(other.requests).toEqual([]);
});

test.each([
  FAULTS.status(401, `Wrong key ${KEY.slice(0, 12)}***`),
  FAULTS.status(400, `${"x".repeat(283)}${KEY}`),
  { status: 500, body: `<h1>${KEY}</h1>` },
  { body: `${KEY} is not JSON` },
  FAULTS.says(`Your key is ${KEY}`),
])("a server that repeats the key does not get it into an error or a reply: %#", async (fault) => {
  const server = await serve();
  vi.stubEnv("TEST_KEY", KEY);
  server.script = () => fault;
  const outcome = await ask(server, "TEST_KEY").catch((error) => error);
  expect(server.requests).toHaveLength(1);
  expect(inspect(outcome, { depth: null })).not.toContain(KEY.slice(0, 9));
});

test.each([
  ["", "TEST_KEY, which is not set"],
  [`${KEY}\nmore`, "TEST_KEY, which holds a space, a line break"],
])("a key that cannot be sent is refused before any call: %#", async (key, cause) => {
  const server = await serve();
  vi.stubEnv("TEST_KEY", key);
  await expect(ask(server, "TEST_KEY")).rejects.toThrow(cause);
  expect(server.requests).toEqual([]);
});
