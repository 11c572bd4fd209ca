import "./task-layout.css";
import type { Rating } from "@stepmark/core";
import type { ReactElement } from "react";
import { RATING_NAMES } from "./rating-names.ts";

/** A rating that cannot be changed here. */
export function RatingMark({ rating }: { rating: Rating | null | undefined }): ReactElement {
  const name = rating === null || rating === undefined ? "Not rated" : RATING_NAMES[rating];
  return (
    <span className="rating mark" data-rating={rating ?? "none"} role="img" aria-label={name} title={name} />
  );
}
