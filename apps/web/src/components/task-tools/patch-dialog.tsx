import { plural } from "@stepmark/core";
import { type ReactElement, useMemo } from "react";
import { useKeys } from "../../lib/keys.ts";
import { Dialog } from "../dialog.tsx";
import { Code } from "../trace/code.tsx";
import { diffHtml, patchLines } from "../trace/diff-html.ts";
import { ReadingPane } from "./reading-pane.tsx";

export function PatchDialog({ patch, onClose }: { patch: string; onClose: () => void }): ReactElement {
  useKeys({ p: onClose, Escape: onClose }, { inDialog: true });
  const lines = useMemo(() => patchLines(patch.replace(/^[\r\n]+/, "").trimEnd()), [patch]);
  const count = (kind: string): number => lines.filter((line) => line.kind === kind).length;
  return (
    <Dialog
      title={`Final patch: ${plural(count("added"), "line")} added, ${count("removed")} removed`}
      wide
      onClose={onClose}
    >
      <ReadingPane label="Patch">
        <Code html={diffHtml(lines)} />
      </ReadingPane>
    </Dialog>
  );
}
