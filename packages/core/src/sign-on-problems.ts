/** Why a sign-on can fail. The page is told only the key, so that nobody can make it show words of their own. */
export const SIGN_ON_PROBLEMS = {
  expired: "This sign-on took too long, or was begun in another browser or tab.",
  declined: "The sign-on was cancelled, or your organisation does not let you use Stepmark.",
  provider:
    "Your organisation's sign-on gave an answer that Stepmark could not accept. The cause is in the server's log.",
  "not-invited":
    "Nobody with that account has been invited. Ask an admin for a link, and sign on from there.",
  unverified:
    "Your organisation has not verified your email address. Ask an admin for a link, and sign on from there.",
  "bad-link": "Your link has been used or replaced, or is too old. Ask an admin for a new one.",
  taken: "That account already belongs to someone else in Stepmark. Sign on with another.",
  disabled: "Your account is disabled. An admin can enable it.",
};
export type SignOnProblem = keyof typeof SIGN_ON_PROBLEMS;
