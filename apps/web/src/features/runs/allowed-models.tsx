import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { Checkbox } from "../../components/fields.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import type { ApiOutput } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction } from "../../lib/queries.ts";

export function AllowedModels({
  models,
}: {
  models: ApiOutput<"GET /projects/{name}/models">;
}): ReactElement {
  const name = useProjectName();
  const allow = useAction("PUT /projects/{name}/models/{model}");
  const asked = allow.isPending ? allow.variables : undefined;
  return (
    <Card title="Models that this project's managers may use">
      <p className="muted">
        Taking one away also ends the project's runs with it, and takes it off the labelling screen.
      </p>
      {models.map(({ name: model, allowed }) => (
        <Checkbox
          key={model}
          label={model}
          checked={asked?.model === model ? asked.body.allowed : allowed}
          onChange={(chosen) => allow.mutate({ name, model, body: { allowed: chosen } })}
        />
      ))}
      <ErrorNotice error={allow.error} />
    </Card>
  );
}
