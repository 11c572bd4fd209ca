import type { PathParams, Role, Routes } from "@stepmark/core";
import type { User } from "@stepmark/db";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { z } from "zod";
import type { Project } from "../store/projects.ts";
import type { Services } from "../store/services.ts";

/** What `authorise` has established by the time a handler runs. */
export interface Caller {
  user: User;
  /** The sign-in or token that the request came with. */
  credentialId: number;
}

type Parsed<R, Part extends string> = R extends Record<Part, z.ZodType<infer T>> ? T : undefined;

type Context<Key extends string, R> = Services & {
  params: PathParams<Key>;
  query: Parsed<R, "query">;
  body: Parsed<R, "body">;
  request: FastifyRequest;
  reply: FastifyReply;
} & (R extends { access: "public" } ? unknown : Caller) &
  (Key extends `${string} /projects/{name}${string}` ? { project: Project; role: Role } : unknown);

type Answer<R> = R extends { response: z.ZodType<infer T> } ? T : FastifyReply;

/** A handler for every route of a group. A missing or a stray one is a type error. */
export type Handlers<Group extends Routes> = {
  [Key in keyof Group & string]: (
    context: Context<Key, Group[Key]>,
  ) => Answer<Group[Key]> | Promise<Answer<Group[Key]>>;
};

export const OK = { ok: true } as const;
