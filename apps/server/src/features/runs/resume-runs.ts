import type { FastifyBaseLogger } from "fastify";
import type { Services } from "../../http/handlers.ts";

export function resumeRuns(_services: Services, _log: FastifyBaseLogger): void {}
