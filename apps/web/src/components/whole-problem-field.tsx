import { plural, type ReviewCase } from "@stepmark/core";
import type { ReactElement } from "react";
import { Checkbox } from "./fields.tsx";

interface WholeProblemFieldProps {
  others: ReviewCase["others"];
  /** Whether several solutions are being withdrawn. */
  several?: boolean;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

/** Beside any withdrawal, offers to withdraw the problem's other solutions too. */
export function WholeProblemField({ others, several, ...field }: WholeProblemFieldProps): ReactElement {
  return (
    <>
      {others.solutions > 0 && (
        <Checkbox
          label={`Withdraw ${several ? "their problems'" : "the problem's"} ${plural(others.solutions, "other solution")} too`}
          hint="Do so if the fault is in the problem. Otherwise they are labelled and exported as usual."
          {...field}
        />
      )}
      {others.gold > 0 && (
        <p>
          {several ? "Their problems are" : "The problem is"} also in {plural(others.gold, "gold question")},
          which a manager or an admin can retire on the Gold page.
        </p>
      )}
    </>
  );
}
