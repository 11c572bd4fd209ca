import { SIGN_ON_PROBLEMS, type signOnRoutes, UserError } from "@stepmark/core";
import type { FastifyReply } from "fastify";
import { signOnSettings } from "../../environment.ts";
import { type Handlers, OK } from "../../http/handlers.ts";
import { logEvent, logFailure } from "../../http/log.ts";
import { baseUrlOf } from "../../http/public-address.ts";
import { signedInAs, signIn } from "../sign-in.ts";
import { cookieFor } from "../sign-in-cookie.ts";
import { matchPerson, refusal } from "./match-person.ts";
import { authorisationUrl, type Checks, callbackUrl, identify } from "./provider.ts";
import { isSignOnRequired, setSignOnRequired } from "./require-sign-on.ts";

const FLOW_COOKIE = "stepmark-sign-on";
const FLOW_SECONDS = 900;

/** What the browser keeps while it is at the provider. `connecting` names a person who is signed in already. */
type Flow = Checks & { next: string; link?: string; connecting?: string };

async function start(
  reply: FastifyReply,
  { askAgain = false, ...kept }: Omit<Flow, keyof Checks> & { askAgain?: boolean },
): Promise<{ url: string }> {
  const { url, checks } = await authorisationUrl(baseUrlOf(reply.request), askAgain);
  const { name, options } = cookieFor(reply.request, FLOW_COOKIE);
  reply.setCookie(name, String(new URLSearchParams({ ...checks, ...kept })), {
    ...options,
    maxAge: FLOW_SECONDS,
  });
  return { url };
}

/** Reads the flow and clears it, so that an answer can be used once. */
function takeFlow(reply: FastifyReply): Partial<Flow> {
  const { name, options } = cookieFor(reply.request, FLOW_COOKIE);
  reply.clearCookie(name, options);
  return Object.fromEntries(new URLSearchParams(reply.request.cookies[name]));
}

export const signOnHandlers: Handlers<typeof signOnRoutes> = {
  "GET /sign-on": ({ db }) => ({ offered: signOnSettings() !== null, required: isSignOnRequired(db) }),

  "PUT /sign-on": ({ db, user, body: { required }, request }) => {
    if (required && (!signOnSettings() || user.signOnSubject === null))
      throw new UserError(
        "not-signed-on",
        "Sign on yourself first, so that you are sure to get back in.",
        409,
      );
    setSignOnRequired(db, user.name, required);
    logEvent(request, required ? "required sign-on" : "allowed passwords");
    return OK;
  },

  "POST /sign-on/start": ({ body, reply }) => start(reply, body),

  "POST /me/sign-on": ({ user, reply }) =>
    start(reply, { next: "account", connecting: user.name, askAgain: true }),

  "GET /sign-on/callback": async ({ db, request, reply }) => {
    const base = baseUrlOf(request);
    const callback = new URL(request.url.replace(/^[^?]*/, ""), callbackUrl(base));
    const { state, nonce, verifier, link, connecting, next = "" } = takeFlow(reply);
    try {
      if (!state || !nonce || !verifier || state !== callback.searchParams.get("state"))
        throw refusal("expired");
      if (callback.searchParams.get("error") === "access_denied") throw refusal("declined");
      const identity = await identify(callback, { state, nonce, verifier });
      // Anyone can write a cookie, so the name in the flow counts only with that person's sign-in.
      const signedIn = connecting ? signedInAs(db, request)?.user : undefined;
      if (signedIn?.name !== connecting) throw refusal("expired");
      const user = await matchPerson(db, identity, { link, signedIn });
      signIn(db, reply, user, "single sign-on");
      // Joined as text, so that `next` cannot name another site.
      return reply.redirect(new URL(base.href + next).href);
    } catch (error) {
      const problem = error instanceof UserError && error.code in SIGN_ON_PROBLEMS ? error.code : "provider";
      logFailure(request, problem === "provider" ? 502 : 403, problem, error);
      // The link goes along in the fragment, so that another try can use it.
      const fragment = link && problem !== "bad-link" ? `#${link}` : "";
      const query = new URLSearchParams({ problem, next, ...(connecting && { connecting: "true" }) });
      return reply.redirect(new URL(`sign-on?${query}${fragment}`, base).href);
    }
  },
};
