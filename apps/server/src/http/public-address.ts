import { API_PREFIX, UserError } from "@stepmark/core";
import type { FastifyRequest } from "fastify";
import { publicUrl } from "../environment.ts";

export function isHttps(request: FastifyRequest): boolean {
  return (publicUrl()?.protocol ?? `${request.protocol}:`) === "https:";
}

/** Whether a host name or an address is this machine's own. */
export function isLoopback(host: string): boolean {
  return /^((::ffff:)?127\.[\d.]+|0\.0\.0\.0|::1|\[::1?\]|(.*\.)?localhost)$/.test(host);
}

/**
 * The address at which the sender of this request reaches Stepmark. It ends in a slash. Without the setting
 * it comes from the Host header, so use it only in the answer to that same request.
 */
export function baseUrlOf(request: FastifyRequest): URL {
  const chosen = publicUrl();
  if (chosen) return chosen;
  const address = `${isHttps(request) ? "https" : "http"}://${request.host}/`;
  if (/^[\w.:[\]-]+$/.test(request.host) && URL.canParse(address)) return new URL(address);
  throw new UserError("bad-host", "The request's Host header is not a host name. Set STEPMARK_PUBLIC_URL.");
}

/** Takes the public address's path off the start of a request's, where the proxy has not done so. */
export function withoutPrefix(): (request: { url?: string }) => string {
  const prefix = publicUrl()?.pathname.slice(0, -1);
  return ({ url = "/" }) => {
    if (!prefix || !url.startsWith(prefix) || url.startsWith(`${API_PREFIX}/`)) return url;
    const rest = url.slice(prefix.length);
    if (rest.startsWith("/")) return rest;
    return rest === "" || rest.startsWith("?") ? `/${rest}` : url;
  };
}
