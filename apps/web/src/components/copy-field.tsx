import { type ReactElement, useRef, useState } from "react";
import { Button } from "./button.tsx";

/** A link or a token, to be copied. */
export function CopyField({ label, value }: { label: string; value: string }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = (): void => {
    input.current?.select();
    // navigator.clipboard is absent over plain HTTP, which is how many teams first run a server.
    setCopied(document.execCommand("copy"));
  };
  return (
    <div className="row" style={{ flexWrap: "nowrap" }}>
      <input ref={input} className="input code" aria-label={label} value={value} readOnly />
      <Button onClick={copy}>{copied ? "Copied" : "Copy"}</Button>
    </div>
  );
}
