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
        if (event.detail > 1 && (variant === "primary" || variant === "danger")) event.preventDefault();
        else onClick?.(event);
      }}
      {...rest}
    >
      {children}
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
    </button>
  );
}
