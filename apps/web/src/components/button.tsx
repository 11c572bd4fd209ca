import type { ComponentProps, ReactElement } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "danger" | "quiet";
  compact?: boolean;
  /** The key that does the same, printed on the button. */
  shortcut?: string;
}

/** For a link that looks like a button, give the link `className="button"`. */
export function Button({
  variant,
  compact,
  shortcut,
  className,
  children,
  disabled,
  onClick,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={["button", variant, compact && "compact", className].filter(Boolean).join(" ")}
      aria-keyshortcuts={shortcut}
      onClick={(event) => {
        // After the first click of a double click, a button that commits may stand for the next step already.
        const isSecondClick = event.detail > 1 && (variant === "primary" || variant === "danger");
        if (disabled || isSecondClick) event.preventDefault();
        else onClick?.(event);
      }}
      {...rest}
      // With the `disabled` attribute, a button that disables itself when pressed would lose the focus.
      aria-disabled={disabled || rest["aria-disabled"]}
    >
      {children}
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
    </button>
  );
}
