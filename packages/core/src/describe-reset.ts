/** Why an account was reset when it gained a right. */
export function describeReset(name: string, manager: string): string {
  return `The password, sign-ins and tokens of ${name} were revoked, since the manager ${manager} could have kept a way into the account.`;
}
