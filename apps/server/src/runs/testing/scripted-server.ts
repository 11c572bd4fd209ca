import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { reply } from "./arithmetic.ts";

const USAGE = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };

/** One choice, whatever `n` says. */
const completion = (content, finish_reason = "stop", refusal = null) => ({
  id: "chatcmpl-scripted",
  object: "chat.completion",
  created: 1,
  model: "scripted",
  choices: [{ index: 0, message: { role: "assistant", content, refusal }, finish_reason }],
  usage: USAGE,
});
const error = (status, message, headers = {}, code = null) => ({
  status,
  headers,
  body: { error: { message, type: "error", param: null, code } },
});

/** What `script` may return in place of the arithmetic's reply. */
export const FAULTS = {
  empty: { body: completion("") },
  cutOff: { body: completion("So far the answer is \\boxed{1}, but", "length") },
  brokenOff: { body: completion("\\boxed{1} \\boxed{1}", "repetition") },
  refused: { body: completion(null, "stop", "I cannot help with that.") },
  filtered: { body: completion("\\boxed{1}", "content_filter") },
  offTopic: { body: completion("Sorry, I would rather talk about the weather.") },
  notJson: { body: '{"choices": [{"mess' },
  notCompletion: { body: { hello: "world" } },
  serverError: error(500, "Out of memory"),
  noCredit: error(429, "You exceeded your quota", {}, "insufficient_quota"),
  rateLimit: (retryAfter) => error(429, "Slow down", { "retry-after": String(retryAfter) }),
  status: error,
  says: (content) => ({ body: completion(content) }),
  delay: (ms) => ({ delay: ms }),
  /** Never answers. */
  hang: { hang: "headers" },
  /** Sends the headers, and then nothing. */
  stall: { hang: "body" },
};

/** An OpenAI-compatible server on loopback. Set `script` to choose a fault for a request, numbered from 0. */
export async function startScriptedServer() {
  const turns = new Map();
  let open = 0;
  const server = createServer(async (request, response) => {
    if (request.method === "GET") {
      const known = scripted.ownedBy && request.url === "/v1/models";
      return void response
        .writeHead(known ? 200 : 404)
        .end(JSON.stringify({ data: [{ owned_by: scripted.ownedBy }] }));
    }
    const body = JSON.parse(await text(request));
    const prompt = body.messages?.at(-1).content ?? body.input;
    const seen = { path: request.url, headers: request.headers, body, prompt, at: performance.now() };
    const fault = scripted.script(scripted.requests.push(seen) - 1, seen) ?? {};
    scripted.mostAtOnce = Math.max(scripted.mostAtOnce, ++open);
    response.on("close", () => open--);
    if (fault.hang === "headers") return;
    if (fault.delay) await sleep(fault.delay);
    response.writeHead(fault.status ?? 200, { "content-type": "application/json", ...fault.headers });
    if (fault.hang) return void response.write("{");
    const turn = turns.get(prompt) ?? 0;
    if (!fault.body) turns.set(prompt, turn + 1);
    const answer = fault.body ?? completion(reply(prompt, body.model, turn));
    response.end(typeof answer === "string" ? answer : JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const scripted = {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /** What its list of models says that it is. Without this it has no list. */
    ownedBy: "",
    requests: [],
    mostAtOnce: 0,
    script: (_index, _request) => undefined,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return scripted;
}
