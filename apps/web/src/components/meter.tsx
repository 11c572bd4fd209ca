import type { ReactElement } from "react";
import type { Tone } from "./badge.tsx";

interface MeterProps {
  /** What the bar shows, in words. */
  label: string;
  parts: { share: number; tone: Tone }[];
}

export function Meter({ label, parts }: MeterProps): ReactElement {
  return (
    <div className="meter" role="img" aria-label={label}>
      {parts.map(
        ({ share, tone }) =>
          share > 0 && <span key={tone} className={`tone-${tone}`} style={{ width: `${share * 100}%` }} />,
      )}
    </div>
  );
}
