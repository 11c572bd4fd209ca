import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { newSecret } from "../accounts/secrets.ts";

const requestSchema = z.object({ messages: z.tuple([z.object({ content: z.string() })]) });
const REFUSAL = "The simulated model knows only the demo's maths, and only the default prompts of runs.";

const tokensIn = (text: string): number => Math.ceil(text.length / 4);

/** Serves `reply` on loopback as a chat completions API, for as long as the process lasts. Returns its base URL. */
export async function serveStandIn(reply: (prompt: string) => string | null): Promise<string> {
  const base = `/${newSecret()}`;
  const server = createServer(async (request, response) => {
    if (!request.url?.startsWith(base)) return void response.writeHead(404).end();
    const asked = requestSchema.safeParse(await json(request).catch(() => null));
    const prompt = asked.data?.messages[0].content ?? "";
    const content = reply(prompt);
    const message = { role: "assistant", content, refusal: content === null ? REFUSAL : null };
    const usage = { prompt_tokens: tokensIn(prompt), completion_tokens: tokensIn(content ?? "") };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }], usage }));
  });
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`;
}
