import type { Routes } from "./route.ts";

export const runRoutes = {} satisfies Routes;
