import { useNavigate } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { useProjectName } from "../lib/project.ts";
import { BackButton } from "./back-button.tsx";
import { Page } from "./page.tsx";
import { TopBar } from "./top-bar.tsx";

/** The frame of a page about a person's own work, which they reach from the labelling screen. */
export function MyWorkPage({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const name = useProjectName();
  const navigate = useNavigate();
  return (
    <>
      <TopBar place={<span>{name}</span>}>
        <BackButton onBack={() => void navigate({ to: "/projects/$name/label", params: { name } })}>
          Back to labelling
        </BackButton>
      </TopBar>
      <Page title={title} narrow>
        {children}
      </Page>
    </>
  );
}
