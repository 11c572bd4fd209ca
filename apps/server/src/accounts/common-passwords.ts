// zxcvbn's list, from Mark Burnett's corpus of leaked passwords. It has a module of its own because the
// bundler gives a CommonJS package no named exports when it is imported on demand.
import { dictionary } from "@zxcvbn-ts/language-common";

export const COMMON_PASSWORDS: readonly string[] = dictionary["passwords-common"];
