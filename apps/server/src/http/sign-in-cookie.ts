import type { CookieSerializeOptions } from "@fastify/cookie";
import type { FastifyReply, FastifyRequest } from "fastify";
import { publicUrl } from "../environment.ts";
import { SIGN_IN_LIFETIME_MS } from "../features/accounts/credentials.ts";

export const SIGN_IN_COOKIE = "stepmark";

/** The address at which the sender of this request reaches Stepmark. It ends in a slash. */
export function baseUrlOf(request: FastifyRequest): URL {
  return publicUrl() ?? new URL(`${request.protocol}://${request.host}/`);
}

function options(reply: FastifyReply): CookieSerializeOptions {
  const base = baseUrlOf(reply.request);
  return { httpOnly: true, sameSite: "lax", secure: base.protocol === "https:", path: base.pathname };
}

export function setSignInCookie(reply: FastifyReply, secret: string): void {
  reply.setCookie(SIGN_IN_COOKIE, secret, { ...options(reply), maxAge: SIGN_IN_LIFETIME_MS / 1000 });
}

export function clearSignInCookie(reply: FastifyReply): void {
  reply.clearCookie(SIGN_IN_COOKIE, options(reply));
}
