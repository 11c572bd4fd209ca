import { X } from "lucide-react";
import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { Button } from "./button.tsx";

interface DialogProps {
  title: string;
  /** Without it the dialog cannot be dismissed. */
  onClose?: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps the focus and gives it back. */
export function Dialog({ title, onClose, wide, children }: DialogProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input:not([readonly]), textarea, select, [type=submit]")?.focus();
    return () => dialog?.close();
  }, []);
  // A portal to the body, so that a dialog opened from a table cell does not inherit its styles.
  return createPortal(
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onClose={({ currentTarget: dialog, target }) => {
        if (target !== dialog || dialog.open || !dialog.isConnected) return;
        if (onClose) onClose();
        else dialog.showModal();
      }}
    >
      <div className="stack">
        <div className="row spread">
          <h2 id={id} className="dialog-title">
            {title}
          </h2>
          {onClose && (
            <Button variant="quiet" compact aria-label="Close" onClick={onClose}>
              <X size={16} aria-hidden />
            </Button>
          )}
        </div>
        {children}
      </div>
    </dialog>,
    document.body,
  );
}
