import type { solutionRoutes } from "@stepmark/core";
import type { Handlers } from "../../http/handlers.ts";

export const solutionHandlers: Handlers<typeof solutionRoutes> = {};
