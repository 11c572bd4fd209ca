import type { ReactElement } from "react";
import { CopyField } from "./copy-field.tsx";

export function PersonalLink({ link }: { link: string }): ReactElement {
  return (
    <>
      <p>This link is your way back in from another browser. Save it now, and show it to nobody.</p>
      <CopyField label="Your personal link" value={link} />
    </>
  );
}
