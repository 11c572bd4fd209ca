import { UserError } from "@stepmark/core";

/** The address at which people reach Stepmark, if the operator has set one. It ends in a slash. */
export function publicUrl(): URL | null {
  const value = process.env.STEPMARK_PUBLIC_URL?.trim();
  if (!value) return null;
  const url = URL.canParse(value) ? new URL(value) : null;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new UserError(
      "bad-setting",
      `STEPMARK_PUBLIC_URL is "${value}". It must be an address such as https://stepmark.example.org.`,
    );
  }
  return new URL(url.pathname.replace(/\/*$/, "/"), url.origin);
}

/** The addresses or ranges of reverse proxies whose X-Forwarded headers are believed. */
export function trustedProxies(): string | false {
  return process.env.STEPMARK_TRUST_PROXY?.trim() || false;
}
