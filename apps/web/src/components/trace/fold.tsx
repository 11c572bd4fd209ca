import { type ReactElement, type ReactNode, useState } from "react";

/** Open or shut as `unfolded` says, until it is toggled by hand. */
export function useOpen(unfolded = false): [boolean, () => void] {
  const [state, setState] = useState({ unfolded, open: unfolded });
  if (state.unfolded !== unfolded) setState({ unfolded, open: unfolded });
  return [state.open, () => setState({ unfolded, open: !state.open })];
}

/** A collapsible section. Its content is not rendered until it is opened. */
export function Fold({
  title,
  unfolded,
  children,
}: {
  title: ReactNode;
  unfolded?: boolean;
  children: ReactNode;
}): ReactElement {
  const [open, toggle] = useOpen(unfolded);
  return (
    <div className="fold">
      <button type="button" className="fold-toggle" aria-expanded={open} onClick={toggle}>
        {title}
      </button>
      {open && children}
    </div>
  );
}
