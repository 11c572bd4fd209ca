import type { runRoutes } from "@stepmark/core";
import type { Handlers } from "../../http/handlers.ts";

export const runHandlers: Handlers<typeof runRoutes> = {};
