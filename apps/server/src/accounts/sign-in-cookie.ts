import type { CookieSerializeOptions } from "@fastify/cookie";
import type { FastifyReply, FastifyRequest } from "fastify";
import { publicUrl } from "../environment.ts";
import { isHttps } from "../http/public-address.ts";
import { SIGN_IN_LIFETIME_MS } from "./credentials.ts";

/** A name's prefix stops plain HTTP, and with `__Host-` other hosts of the domain, from planting the cookie. */
export function cookieFor(
  request: FastifyRequest,
  name = "stepmark",
): { name: string; options: CookieSerializeOptions } {
  const secure = isHttps(request);
  // With no slash at the end, it also goes with a request for the bare prefix.
  const path = publicUrl()?.pathname.slice(0, -1) || "/";
  const prefix = path === "/" ? "__Host-" : "__Secure-";
  return {
    name: `${secure ? prefix : ""}${name}`,
    options: { httpOnly: true, sameSite: "lax", secure, path },
  };
}

export function signInSecretOf(request: FastifyRequest): string | undefined {
  return request.cookies[cookieFor(request).name];
}

export function setSignInCookie(reply: FastifyReply, secret: string): void {
  const { name, options } = cookieFor(reply.request);
  reply.setCookie(name, secret, { ...options, maxAge: SIGN_IN_LIFETIME_MS / 1000 });
}

export function clearSignInCookie(reply: FastifyReply): void {
  const { name, options } = cookieFor(reply.request);
  reply.clearCookie(name, options);
}
