import {
  createRootRoute,
  createRoute,
  createRouter,
  Link,
  lazyRouteComponent as lazy,
} from "@tanstack/react-router";
import { Button } from "../components/button.tsx";
import { Page } from "../components/page.tsx";
import { Empty, Loading } from "../components/states.tsx";
import { SignInGate } from "../features/accounts/sign-in-gate.tsx";

// Every page is its own chunk, so that the labelling screen loads none of the others.
const root = createRootRoute();
const signedIn = createRoute({ getParentRoute: () => root, id: "signed-in", component: SignInGate });
const project = createRoute({
  getParentRoute: () => signedIn,
  path: "projects/$name",
  component: lazy(() => import("./project-layout.tsx"), "ProjectLayout"),
});
const inside = { getParentRoute: () => signedIn };
const inProject = { getParentRoute: () => project };

const routeTree = root.addChildren([
  createRoute({
    getParentRoute: () => root,
    path: "welcome",
    component: lazy(() => import("../features/accounts/welcome-page.tsx"), "WelcomePage"),
  }),
  signedIn.addChildren([
    createRoute({
      ...inside,
      path: "/",
      component: lazy(() => import("../features/projects/projects-page.tsx"), "ProjectsPage"),
    }),
    createRoute({
      ...inside,
      path: "account",
      component: lazy(() => import("../features/accounts/account-page.tsx"), "AccountPage"),
    }),
    createRoute({
      ...inside,
      path: "projects/$name/label",
      component: lazy(() => import("../features/labelling/label-page.tsx"), "LabelPage"),
    }),
    createRoute({
      ...inside,
      path: "projects/$name/spot-check",
      component: lazy(() => import("../features/labelling/label-page.tsx"), "SpotCheckPage"),
    }),
    project.addChildren([
      createRoute({
        ...inProject,
        path: "/",
        component: lazy(() => import("../features/overview/overview-page.tsx"), "OverviewPage"),
      }),
      createRoute({
        ...inProject,
        path: "people",
        component: lazy(() => import("../features/people/people-page.tsx"), "PeoplePage"),
      }),
      createRoute({
        ...inProject,
        path: "data",
        component: lazy(() => import("../features/data/data-page.tsx"), "DataPage"),
      }),
      createRoute({
        ...inProject,
        path: "guidelines",
        component: lazy(() => import("../features/guidelines/guidelines-page.tsx"), "GuidelinesPage"),
      }),
      createRoute({
        ...inProject,
        path: "settings",
        component: lazy(() => import("../features/settings/settings-page.tsx"), "SettingsPage"),
      }),
      createRoute({
        ...inProject,
        path: "log",
        component: lazy(() => import("../features/audit/audit-log-page.tsx"), "AuditLogPage"),
      }),
    ]),
  ]),
]);

export const router = createRouter({
  routeTree,
  basepath: new URL(document.baseURI).pathname,
  defaultPreload: "intent",
  defaultPendingComponent: Loading,
  defaultNotFoundComponent: () => (
    <Page title="Not found">
      <Empty title="There is no page at this address" action={<Link to="/">Go to your projects</Link>} />
    </Page>
  ),
  defaultErrorComponent: ({ error }) => (
    <Page title="Something went wrong">
      <Empty
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {error instanceof Error ? error.message : String(error)}
      </Empty>
    </Page>
  ),
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
