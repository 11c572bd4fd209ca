import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

/**
 * A real OpenID Connect provider on loopback, and Stepmark restarted to use it. A login's email is what comes before
 * any "+", at lab.test. It is verified unless the login has "unverified" in it.
 */
export async function startProvider(stepmark) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: "stepmark",
        client_secret: "shared",
        redirect_uris: [`${stepmark.url}/api/v1/sign-on/callback`],
      },
    ],
    pkce: { required: () => true },
    claims: { email: ["email", "email_verified"] },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({
        sub,
        email: `${sub.split("+")[0]}@lab.test`,
        email_verified: !sub.includes("unverified"),
      }),
    }),
  });
  // Its development pages link a font on the web.
  provider.use(async (context, next) => {
    await next();
    if (typeof context.body === "string") context.body = context.body.replace(/@import url\([^)]*\);/g, "");
  });
  server.on("request", provider.callback());
  const restart = async (secret = "shared") => {
    await stepmark.stop();
    await stepmark.start({
      STEPMARK_OIDC_ISSUER: issuer,
      STEPMARK_OIDC_CLIENT_ID: "stepmark",
      STEPMARK_OIDC_CLIENT_SECRET: secret,
    });
  };
  await restart();
  return { restart, stop: () => server.close().closeAllConnections() };
}

/** Presses Stepmark's button, and goes through the provider's two pages. */
export async function signOn(page, login, button = "Sign in with your organisation") {
  await page.getByRole("button", { name: button }).click();
  await page.locator("[name=login]").fill(login);
  await page.locator("[name=password]").fill("any");
  await page.getByRole("button", { name: "Sign-in" }).click();
  await page.getByRole("button", { name: "Continue" }).click();
}
