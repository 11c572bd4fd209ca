import { PROTOCOL_TRAITS, type ProjectView } from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Page } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi, useMe } from "../../lib/queries.ts";
import { LevelsOfCare } from "./levels-of-care.tsx";
import { ProjectLifecycle } from "./project-lifecycle.tsx";
import { settingGroupsOf } from "./setting-groups.ts";
import { SettingsForm } from "./settings-form.tsx";
import { WebhooksCard } from "./webhooks-card.tsx";

export function SettingsPage(): ReactElement {
  const { isAdmin } = useMe();
  const query = useApi("GET /projects/{name}", { name: useProjectName() }, { gcTime: 0 });
  return (
    <Page
      title="Settings"
      badge={query.data && <Badge>Protocol: {PROTOCOL_TRAITS[query.data.protocol].title}</Badge>}
    >
      <Loaded query={query}>
        {(project) => (
          <>
            <AllSettings project={project} />
            {isAdmin && <WebhooksCard />}
            <ProjectLifecycle project={project} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function AllSettings({ project }: { project: ProjectView }): ReactElement {
  const { main, rest } = settingGroupsOf(project);
  return (
    <>
      {main && <SettingsForm project={project} group={main} />}
      <LevelsOfCare project={project} />
      {rest.map((group) => (
        <SettingsForm key={group.title} project={project} group={group} />
      ))}
    </>
  );
}
