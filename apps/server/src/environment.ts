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

export interface SignOnSettings {
  issuer: URL;
  clientId: string;
  clientSecret: string;
}

/** The OpenID Connect provider, if the operator has set one. */
export function signOnSettings(): SignOnSettings | null {
  const names = ["STEPMARK_OIDC_ISSUER", "STEPMARK_OIDC_CLIENT_ID", "STEPMARK_OIDC_CLIENT_SECRET"];
  const values = names.map((name) => process.env[name]?.trim());
  if (!values.some(Boolean)) return null;
  const [issuer, clientId, clientSecret] = values;
  if (!issuer || !clientId || !clientSecret)
    throw new UserError(
      "bad-setting",
      `Single sign-on also needs ${names.filter((_, index) => !values[index]).join(" and ")}.`,
    );
  if (!URL.canParse(issuer) || !/^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])([:/]|$))/.test(issuer))
    throw new UserError(
      "bad-setting",
      `STEPMARK_OIDC_ISSUER is "${issuer}". It must be an https address, or one on this machine.`,
    );
  return { issuer: new URL(issuer), clientId, clientSecret };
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

/** Whether a flag's value is a variable's name, and not the secret itself pasted by mistake. */
export function isVariableName(text: string): boolean {
  return /^[A-Z_][A-Z0-9_]*$/.test(text) || Object.hasOwn(process.env, text);
}
