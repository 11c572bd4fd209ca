import { RATINGS, type Rating } from "@stepmark/core";
import type { ReactElement } from "react";
import { RATING_NAMES } from "./rating-names.ts";

interface RatingButtonsProps {
  rating: Rating | null;
  /** Only the current row's buttons are stops for Tab. */
  current: boolean;
  onRate: (rating: Rating) => void;
}

export function RatingButtons({ rating, current, onRate }: RatingButtonsProps): ReactElement[] {
  return RATINGS.map((each, position) => (
    <button
      key={each}
      type="button"
      className="rating"
      data-rating={each}
      aria-label={RATING_NAMES[each]}
      aria-pressed={each === rating}
      title={`${RATING_NAMES[each]} (${position + 1})`}
      tabIndex={current ? 0 : -1}
      onClick={() => onRate(each)}
    />
  ));
}
