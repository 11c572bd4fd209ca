import type { activityRoutes } from "@stepmark/core";
import type { Handlers } from "../../http/handlers.ts";

export const activityHandlers: Handlers<typeof activityRoutes> = {};
