import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { explainError } from "../explain-error.ts";
import { logFailure } from "./log.ts";
import { addSecurityHeaders } from "./security-headers.ts";

const WRONG_TYPE =
  "Send JSON with `Content-Type: application/json`, or an upload's bytes with `Content-Type: application/octet-stream`.";

const CODES: Record<number, string> = { 404: "not-found", 413: "too-large", 415: "unsupported-type" };

/** The one place where a failure becomes a response. */
export function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const known = explainError(error);
  const status = known?.status ?? error.statusCode ?? 500;
  if (status === 401) reply.header("www-authenticate", "Bearer");
  const body =
    known ??
    (status < 500
      ? { code: CODES[status] ?? "invalid", message: status === 415 ? WRONG_TYPE : error.message }
      : { code: "internal", message: "Stepmark failed to do this. The cause is in the server's log." });
  logFailure(request, status, body.code, error);
  // A script has all this in the message already.
  const fields = request.headers["x-stepmark-request"] ? known?.fields : undefined;
  addSecurityHeaders(reply);
  void reply
    .status(status)
    .type("application/json")
    .send({
      error: { code: body.code, message: body.message, fields, current: known?.current },
    });
}
