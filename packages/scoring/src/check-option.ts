import { UserError } from "@stepmark/core";

export function checkShare(name: string, value: number): void {
  if (!(value >= 0 && value <= 1))
    throw new UserError("bad-option", `${name} is ${value}. Give a number from 0 to 1.`);
}

export function checkCount(name: string, value: number): void {
  if (!Number.isInteger(value) || value < 1) {
    throw new UserError("bad-option", `${name} is ${value}. Give a whole number of at least 1.`);
  }
}
