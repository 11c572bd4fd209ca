import type { Routes } from "./route.ts";

export const solutionRoutes = {} satisfies Routes;
