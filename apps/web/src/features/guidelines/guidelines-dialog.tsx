import "./guidelines.css";
import type { ReactElement } from "react";
import { Dialog } from "../../components/dialog.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { Loaded } from "../../components/states.tsx";
import { useKeys } from "../../lib/keys.ts";
import { formatMoment } from "../../lib/time.ts";
import { Changes } from "./changes.tsx";
import type { GuidelinesState } from "./use-guidelines.ts";

export function GuidelinesDialog({
  guidelines: { current, earlier, markSeen },
  onClose,
}: {
  guidelines: GuidelinesState;
  onClose: () => void;
}): ReactElement {
  const close = (): void => {
    if (current.data) markSeen();
    onClose();
  };
  useKeys({ g: close, Escape: close }, { inDialog: true });
  return (
    <Dialog title="Guidelines" wide onClose={close}>
      <Loaded query={current}>
        {({ version, text, createdAt }) => (
          <>
            {earlier && (
              <section className="card" aria-label="What changed">
                <h3 className="eyebrow">What changed since you last read them</h3>
                <Changes before={earlier.text} after={text} />
              </section>
            )}
            <RichText className="guidelines-text" text={text} trusted />
            <p className="muted small">
              Version {version}, published {formatMoment(createdAt)}
            </p>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
