import { UserError } from "@stepmark/core";

const lettersOf = (text: string): string => text.replace(/\P{L}/gu, "");

/** Refuses what would be among the first guesses (ASVS 5.0, 6.2.4 and 6.2.11). */
export async function assertHardToGuess(password: string, name: string): Promise<void> {
  const typed = password.normalize("NFC").toLowerCase();
  // The list is large and rarely needed, so it is loaded on demand.
  const { COMMON_PASSWORDS } = await import("./common-passwords.ts");
  const refuse = (why: string): never => {
    throw new UserError(
      "weak-password",
      `This password ${why}. Choose another, such as a few unrelated words.`,
    ).about("password");
  };
  if (COMMON_PASSWORDS.includes(typed)) refuse("is one of the most common");
  const obvious = ["stepmark", lettersOf(name.toLowerCase())].filter(Boolean);
  if (typed === name.toLowerCase() || obvious.includes(lettersOf(typed)))
    refuse("is little more than your name or Stepmark's");
  if (/^(.{1,3})\1+$/su.test(typed)) refuse("only repeats itself");
}
