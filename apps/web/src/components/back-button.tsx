import type { ReactElement, ReactNode } from "react";
import { useKeys } from "../lib/keys.ts";
import { Button } from "./button.tsx";

/** Goes back, also on Escape. In a text field, the first Escape only leaves the field. */
export function BackButton({ onBack, children }: { onBack: () => void; children: ReactNode }): ReactElement {
  useKeys({
    Escape() {
      const field = document.activeElement?.closest<HTMLElement>("input, textarea, select");
      if (field) field.blur();
      else onBack();
    },
  });
  return (
    <Button shortcut="Esc" onClick={onBack}>
      {children}
    </Button>
  );
}
