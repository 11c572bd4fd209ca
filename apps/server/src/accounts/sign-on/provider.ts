/** OpenID Connect's authorisation code flow, with PKCE, state and nonce. */
import { API_PREFIX, UserError } from "@stepmark/core";
import type { Configuration } from "openid-client";
import { signOnSettings } from "../../environment.ts";

const TIME_OUT_SECONDS = 10;

/** The random values that tie the provider's answer to the browser that asked. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity {
  issuer: string;
  subject: string;
  /** It may take another request, and is needed only the first time. */
  email(): Promise<{ address?: string; verified: boolean }>;
}

export function callbackUrl(base: URL): URL {
  return new URL(`.${API_PREFIX}/sign-on/callback`, base);
}

let discovered: Configuration | undefined;

/** The provider is first asked when someone signs on, so that the server starts while it is down. */
async function discover(): Promise<Configuration> {
  const settings = signOnSettings();
  if (!settings) throw new UserError("no-sign-on", "Single sign-on is not set up on this server.", 409);
  const { issuer, clientId, clientSecret } = settings;
  const client = await import("openid-client");
  const execute = [
    client.enableNonRepudiationChecks,
    ...(issuer.protocol === "http:" ? [client.allowInsecureRequests] : []),
  ];
  try {
    discovered ??= await client.discovery(issuer, clientId, clientSecret, undefined, {
      execute,
      timeout: TIME_OUT_SECONDS,
    });
  } catch (cause) {
    throw Object.assign(
      new UserError(
        "provider-down",
        "Your organisation's sign-on cannot be reached. Try again, or tell an admin.",
        502,
      ),
      { cause },
    );
  }
  return discovered;
}

export async function authorisationUrl(
  base: URL,
  askAgain: boolean,
): Promise<{ url: string; checks: Checks }> {
  const config = await discover();
  const client = await import("openid-client");
  const checks = {
    state: client.randomState(),
    nonce: client.randomNonce(),
    verifier: client.randomPKCECodeVerifier(),
  };
  const { href } = client.buildAuthorizationUrl(config, {
    redirect_uri: callbackUrl(base).href,
    scope: "openid email",
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await client.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: "S256",
    ...(askAgain && { prompt: "login" }),
  });
  return { url: href, checks };
}

/** Exchanges the code in the callback's address for the person's identity. */
export async function identify(callback: URL, { state, nonce, verifier }: Checks): Promise<Identity> {
  const config = await discover();
  const client = await import("openid-client");
  const tokens = await client.authorizationCodeGrant(config, callback, {
    expectedState: state,
    expectedNonce: nonce,
    pkceCodeVerifier: verifier,
  });
  const claims = tokens.claims();
  if (!claims) throw new Error("The provider sent no ID token.");
  return {
    issuer: claims.iss,
    subject: claims.sub,
    async email() {
      const inToken = "email_verified" in claims || !config.serverMetadata().userinfo_endpoint;
      const { email, email_verified } = inToken
        ? claims
        : await client.fetchUserInfo(config, tokens.access_token, claims.sub);
      return { address: typeof email === "string" ? email : undefined, verified: email_verified === true };
    },
  };
}
