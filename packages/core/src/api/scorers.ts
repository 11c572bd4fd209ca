import type { Routes } from "./route.ts";

export const scorerRoutes = {} satisfies Routes;
