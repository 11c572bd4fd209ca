import type { Routes } from "./route.ts";

export const activityRoutes = {} satisfies Routes;
