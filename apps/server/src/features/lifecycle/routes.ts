import type { lifecycleRoutes } from "@stepmark/core";
import type { Handlers } from "../../http/handlers.ts";

export const lifecycleHandlers: Handlers<typeof lifecycleRoutes> = {};
