import { UserError } from "@stepmark/core";
import { z } from "zod";

const proxySchema = z.union([
  z.ipv4(),
  z.ipv6(),
  z.cidrv4(),
  z.cidrv6(),
  z.enum(["loopback", "linklocal", "uniquelocal"]),
]);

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
export function trustedProxies(): string[] | false {
  const value = process.env.STEPMARK_TRUST_PROXY?.trim();
  if (!value) return false;
  const proxies = value.split(",").map((each) => each.trim());
  if (!proxies.every((each) => proxySchema.safeParse(each).success)) {
    throw new UserError(
      "bad-setting",
      `STEPMARK_TRUST_PROXY is "${value}". It must list the proxy's addresses or ranges, such as 127.0.0.1,10.0.0.0/8, or be loopback or uniquelocal.`,
    );
  }
  return proxies;
}
