import type { FastifySchemaCompiler, FastifySerializerCompiler, FastifyServerOptions } from "fastify";
import type { z } from "zod";
import { validate } from "../validate.ts";

type Compilers = NonNullable<FastifyServerOptions["schemaController"]>["compilersFactory"];

const validator: FastifySchemaCompiler<z.ZodType> =
  ({ schema, httpPart }) =>
  (data) => {
    try {
      return { value: validate(schema, data ?? undefined, `The request's ${httpPart}`) };
    } catch (error) {
      return { error: error as Error };
    }
  };

/** Parsing strips whatever the route's schema does not name, so nothing leaks by accident. */
const serializer: FastifySerializerCompiler<z.ZodType> =
  ({ schema }) =>
  (data) =>
    JSON.stringify(schema.parse(data));

/** Given these from the start, Fastify never loads its own, which the build leaves out. Its types know only those. */
export const ZOD_COMPILERS = {
  buildValidator: () => validator,
  buildSerializer: () => serializer,
} as unknown as Compilers;
