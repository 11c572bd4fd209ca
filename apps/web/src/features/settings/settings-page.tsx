import { PROTOCOL_TRAITS, type ProjectView, type SettingKey, type Settings } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Page } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { UnsavedWork } from "../../components/unsaved-work.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi, useMe } from "../../lib/queries.ts";
import { LevelsOfCare } from "./levels-of-care.tsx";
import { ProjectLifecycle } from "./project-lifecycle.tsx";
import { type SettingGroup, settingGroupsOf } from "./setting-groups.ts";
import { SettingsForm } from "./settings-form.tsx";
import { WebhooksCard } from "./webhooks-card.tsx";

export function SettingsPage(): ReactElement {
  const query = useApi("GET /projects/{name}", { name: useProjectName() }, { gcTime: 0 });
  return (
    <Page
      title="Settings"
      badge={query.data && <Badge>Protocol: {PROTOCOL_TRAITS[query.data.protocol].title}</Badge>}
    >
      <Loaded query={query}>{(project) => <AllSettings project={project} />}</Loaded>
    </Page>
  );
}

function AllSettings({ project }: { project: ProjectView }): ReactElement {
  const { isAdmin } = useMe();
  const { main, rest } = settingGroupsOf(project);
  const [byCard, setByCard] = useState<Record<string, Partial<Settings>>>({});
  const unsaved = Object.values(byCard)
    .flatMap((changes) => Object.entries(changes))
    .some(([key, value]) => String(value) !== String(project.settings[key as SettingKey]));
  const card = (group: SettingGroup): ReactElement => (
    <SettingsForm
      key={group.title}
      {...{ project, group }}
      changes={byCard[group.title] ?? {}}
      setChanges={(changes) => setByCard((all) => ({ ...all, [group.title]: changes }))}
    />
  );
  return (
    <>
      {unsaved && <UnsavedWork what="your changes to the settings" />}
      {main && card(main)}
      <LevelsOfCare project={project} />
      {rest.map(card)}
      {isAdmin && <WebhooksCard />}
      <ProjectLifecycle {...{ project, unsaved }} />
    </>
  );
}
