/** One attempt at a delivery, by the Standard Webhooks specification. */
import { createHmac } from "node:crypto";
import type { Webhook } from "@stepmark/db";

const TIME_OUT_MS = 15_000;

export interface Attempt {
  delivered: boolean;
  outcome: string;
  status?: number;
  retryAfter?: string;
}

/** The key, or in words why there is none. */
export function readSigningKey({ secretEnv }: Pick<Webhook, "secretEnv">): Buffer | string {
  const secret = process.env[secretEnv]?.trim();
  if (!secret) return `${secretEnv} is not set.`;
  const base64 = /^(?:whsec_)?([A-Za-z0-9+/]+={0,2})$/.exec(secret)?.[1];
  return base64 ? Buffer.from(base64, "base64") : `${secretEnv} must hold whsec_ and then a key in base64.`;
}

export async function sendEvent(
  webhook: Webhook,
  id: string,
  body: string,
  signal?: AbortSignal,
): Promise<Attempt> {
  const key = readSigningKey(webhook);
  if (typeof key === "string") return { delivered: false, outcome: key };
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = {
    "content-type": "application/json",
    "user-agent": "stepmark",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  const { request } = (await import("undici")).default;
  try {
    const response = await request(webhook.url, {
      method: "POST",
      headers,
      body,
      signal,
      headersTimeout: TIME_OUT_MS,
    });
    response.body.on("error", () => {}).destroy();
    const status = response.statusCode;
    const redirect = status >= 300 && status < 400 ? " Redirects are not followed." : "";
    return {
      delivered: status < 300,
      outcome: `The receiver answered ${status}.${redirect}`,
      status,
      retryAfter: response.headers["retry-after"]?.toString(),
    };
  } catch (error) {
    return {
      delivered: false,
      outcome: `The connection failed (${(error as { code?: string }).code ?? "no cause given"}).`,
    };
  }
}
