import type { scorerRoutes } from "@stepmark/core";
import type { Handlers } from "../../http/handlers.ts";

export const scorerHandlers: Handlers<typeof scorerRoutes> = {};
