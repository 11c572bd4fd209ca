import {
  formatPercent,
  LEVELS_OF_CARE,
  type LevelOfCare,
  type ProjectView,
  type SettingKey,
} from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { Table } from "../../components/table.tsx";
import { useAction } from "../../lib/queries.ts";

/** Named combinations of the settings that trade annotations for errors, each with what was measured of it. */
export function LevelsOfCare({ project: { name, settings } }: { project: ProjectView }): ReactElement {
  const save = useAction("PATCH /projects/{name}/settings");
  const inUse = (level: LevelOfCare): boolean =>
    Object.entries(level.settings).every(([key, value]) => settings[key as SettingKey] === value);
  return (
    <Card title="Level of care">
      <Table
        label="Levels of care"
        rows={LEVELS_OF_CARE}
        rowKey={(level) => level.name}
        columns={[
          { title: "Level", fit: "nowrap", cell: (level) => <strong>{level.name}</strong> },
          { title: "How", cell: (level) => level.how },
          { title: "Annotations", fit: "end", cell: (level) => level.annotations.toFixed(1) },
          { title: "Wrong", fit: "end", cell: (level) => formatPercent(level.wrong) },
        ]}
        actions={(level) =>
          inUse(level) ? (
            <Badge tone="good">In use</Badge>
          ) : (
            <ConfirmButton
              compact
              label="Use"
              title={`Change to ${level.name}?`}
              onConfirm={() => save.mutateAsync({ name, body: level.settings })}
            >
              <p>
                This sets{" "}
                {Object.entries(level.settings)
                  .map(([key, value]) => `${key} to ${value}`)
                  .join(", ")}
                . It applies to finished work too, which may go back to the queue.
              </p>
            </ConfirmButton>
          )
        }
      />
      <p className="muted small">
        Annotations a solution and wrong verdicts, as means over five real crowds with no gold and no
        reviewer. Their tasks were not step labels, so use the figures to compare the levels. Spot checks
        measure your own rate.
      </p>
    </Card>
  );
}
