import { X } from "lucide-react";
import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { Button } from "./button.tsx";

interface DialogProps {
  title: string;
  /** Without it the dialog cannot be dismissed. */
  onClose?: () => void;
  wide?: boolean;
  /** For a dialog that nobody asked for: it takes the focus itself, so that keys meant for the page fill no field. */
  unasked?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps the focus and gives it back. */
export function Dialog({ title, onClose, wide, unasked, children }: DialogProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    const headings = headingsAbove(document.activeElement);
    dialog?.showModal();
    const field = dialog?.querySelector<HTMLElement>(
      "input:not([readonly]), textarea, select, [type=submit]",
    );
    (unasked ? dialog : field)?.focus();
    return () => {
      dialog?.close();
      // What the dialog did may have removed the button that opened it.
      queueMicrotask(() => {
        if (document.activeElement === document.body) headings.find((each) => each.isConnected)?.focus();
      });
    };
  }, []);
  // A portal to the body, so that a dialog opened from a table cell does not inherit its styles.
  return createPortal(
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      tabIndex={unasked ? -1 : undefined}
      onClose={({ currentTarget: dialog, target }) => {
        if (target !== dialog || dialog.open || !dialog.isConnected) return;
        // The browser has closed it on Escape. It stays if `onClose` asks a question first, or is absent.
        dialog.showModal();
        onClose?.();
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

/** The headings of the card and of the page that hold an element. */
function headingsAbove(element: Element | null): HTMLElement[] {
  return [".card", ".page"].flatMap(
    (frame) => element?.closest(frame)?.querySelector<HTMLElement>("h1, h2") ?? [],
  );
}
