import type { ToolCall, ToolDefinition } from "@stepmark/core";
import type { ReactElement } from "react";
import { useKeys } from "../../lib/keys.ts";
import { Badge } from "../badge.tsx";
import { Dialog } from "../dialog.tsx";
import { readableJson } from "../editor/readable-json.ts";
import { escapeText } from "../rich-text/escape-text.ts";
import { Code } from "../trace/code.tsx";
import { ReadingPane } from "./reading-pane.tsx";

interface ToolsDialogProps {
  tools: ToolDefinition[];
  /** The current step's calls. Their tools come first. */
  called: ToolCall[];
  onClose: () => void;
}

export function ToolsDialog({ tools, called, onClose }: ToolsDialogProps): ReactElement {
  useKeys({ d: onClose, Escape: onClose }, { inDialog: true });
  const isCalled = (tool: ToolDefinition): boolean => called.some(({ name }) => name === tool.name);
  return (
    <Dialog title="The tools that the agent was offered" wide onClose={onClose}>
      <ReadingPane label="Tools">
        {[...tools.filter(isCalled), ...tools.filter((tool) => !isCalled(tool))].map((tool, at) => (
          <div key={at} className="tool-call">
            <div className="tool-part">
              <h3 className="tool-title row">
                <code>{tool.name}</code>
                {isCalled(tool) && <Badge tone="info">Called in this step</Badge>}
              </h3>
              <p className="tool-description" dir="auto">
                {tool.description}
              </p>
            </div>
            {tool.parameters && (
              <div className="tool-part tool-result">
                <Code html={escapeText(readableJson(tool.parameters))} />
              </div>
            )}
          </div>
        ))}
      </ReadingPane>
    </Dialog>
  );
}
