import type { Routes } from "./route.ts";

/** A task gives these addresses in its `images`. */
export const imageRoutes = {
  "GET /assignments/{id}/images/{image}": {
    summary: "A picture in one of the caller's assignments",
    access: "signed-in",
  },
  "GET /projects/{name}/solutions/{id}/images/{image}": {
    summary: "A picture in a solution. A reviewer gets those of the cases that they may open",
    access: "reviewer",
  },
} satisfies Routes;
