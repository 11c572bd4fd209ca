import type { Routes } from "./route.ts";

export const lifecycleRoutes = {} satisfies Routes;
