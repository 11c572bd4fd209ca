import { useBlocker } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useKeys } from "../lib/keys.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Form } from "./form.tsx";

interface DiscardDialogProps {
  /** What would be lost, such as "your correction". */
  what: string;
  onKeep: () => void;
  onDiscard: () => void;
}

/** Asks before work is thrown away. Both Enter and Escape keep it, so that no stray key can lose it. */
export function DiscardDialog({ what, onKeep, onDiscard }: DiscardDialogProps): ReactElement {
  useKeys({ Escape: onKeep, d: onDiscard }, { inDialog: true });
  const discard = (
    <Button variant="danger" shortcut="D" onClick={onDiscard}>
      Discard
    </Button>
  );
  return (
    <Dialog title={`Discard ${what}?`} onClose={onKeep}>
      <Form submit="Go back" onSubmit={onKeep} aside={discard}>
        <p>What you have not saved will be lost.</p>
      </Form>
    </Dialog>
  );
}

/** While it is rendered, leaving or reloading the page asks first. After a save, navigate with `ignoreBlocker`. */
export function UnsavedWork({ what }: { what: string }): ReactElement | null {
  const { proceed, reset } = useBlocker({ shouldBlockFn: always, withResolver: true });
  return proceed ? <DiscardDialog what={what} onKeep={reset} onDiscard={proceed} /> : null;
}

const always = (): boolean => true;
