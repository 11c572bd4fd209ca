import type { ReactElement, ReactNode } from "react";
import { Button } from "../../components/button.tsx";
import { Empty } from "../../components/states.tsx";
import { useKeys } from "../../lib/keys.ts";

export function StatusMessage(props: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="status-message" role="status">
      <Empty {...props} />
    </div>
  );
}

/** A message that is dismissed with Enter or its button. */
export function ContinuePrompt({
  title,
  action,
  onAction,
  children,
}: {
  title: string;
  action: string;
  onAction: () => void;
  children: ReactNode;
}): ReactElement {
  useKeys({ Enter: onAction });
  const button = (
    <Button variant="primary" shortcut="Enter" onClick={onAction}>
      {action}
    </Button>
  );
  return (
    <StatusMessage title={title} action={button}>
      {children}
    </StatusMessage>
  );
}
