import { API_PREFIX, UserError } from "@stepmark/core";
import undici from "undici";
import { z } from "zod";
import manifest from "../../../../../package.json" with { type: "json" };
import { isLoopback } from "../../http/public-address.ts";
import { causeOf, RemoteServer } from "./remote-server.ts";

const GREETING_MS = 20_000;
const descriptionSchema = z.object({
  info: z.object({ title: z.literal("Stepmark"), version: z.string() }),
  paths: z.record(z.string(), z.unknown()),
});

type Warn = (message: string) => void;

/** Checks the address and the server's version before any token is sent. The first Ctrl+C cancels `use`. */
export async function withServer<T>(
  address: string,
  warn: Warn,
  use: (server: RemoteServer) => Promise<T>,
): Promise<T> {
  const url = readAddress(address, warn);
  const interrupt = new AbortController();
  const cancel = (): void => interrupt.abort(new UserError("cancelled", "It was cancelled."));
  const server = new RemoteServer(url, readToken(), interrupt.signal);
  process.once("SIGINT", cancel);
  try {
    await assertIsSameStepmark(url, interrupt.signal);
    return await use(server);
  } catch (error) {
    throw (error as Error).name === "AbortError" ? interrupt.signal.reason : error;
  } finally {
    process.off("SIGINT", cancel);
  }
}

/** The result ends in a slash. */
export function readAddress(address: string, warn: Warn): URL {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !["http:", "https:"].includes(url.protocol) || url.username || url.password)
    throw new UserError(
      "bad-address",
      "--server, or STEPMARK_SERVER, must be an address such as https://stepmark.example.org, with no name or password in it.",
    );
  if (url.protocol === "http:" && !isLoopback(url.hostname))
    warn(
      `${url.origin} is plain HTTP to another machine, so the token travels in the clear. Use HTTPS or an SSH tunnel.`,
    );
  return new URL(url.origin + url.pathname.replace(/(?:\/api\/v1)?\/*$/, "/"));
}

function readToken(): string {
  const token = process.env.STEPMARK_TOKEN?.trim() ?? "";
  if (/^[!-~]+$/.test(token)) return token;
  throw new UserError(
    "bad-token",
    `${token ? "STEPMARK_TOKEN holds more than a token" : "A server needs an API token in STEPMARK_TOKEN"}. Make one on your account page.`,
  );
}

/** Asks without the token, which a wrong address is not to be given. */
async function assertIsSameStepmark(url: URL, signal: AbortSignal): Promise<void> {
  const limits = { signal, headersTimeout: GREETING_MS, bodyTimeout: GREETING_MS };
  const { statusCode, headers, body } = await undici
    .request(new URL(`.${API_PREFIX}/openapi.json`, url), limits)
    .catch((error) => {
      signal.throwIfAborted();
      throw new UserError(
        "unreachable",
        `Cannot reach ${url} (${causeOf(error)}). Check the address, and that the server is running.`,
      );
    });
  const api = descriptionSchema.safeParse(await body.json().catch(() => null)).data;
  signal.throwIfAborted();
  if (!api) {
    const answer = headers.location ? `it redirects to ${headers.location}` : `status ${statusCode}`;
    throw new UserError(
      "not-stepmark",
      `${url} does not answer as Stepmark does (${answer}). Give the address of its first page.`,
    );
  }
  const { version } = api.info;
  // Builds from before `--server` may have this version's number, but lack this route.
  if (version === manifest.version && `${API_PREFIX}/projects/{name}/reports` in api.paths) return;
  const theirs =
    version === manifest.version ? "an older version of Stepmark" : `Stepmark version ${version}`;
  throw new UserError(
    "other-version",
    `${url} runs ${theirs}, and this command is version ${manifest.version}. Install the same version on both.`,
  );
}
