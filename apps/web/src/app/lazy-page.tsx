import { lazyRouteComponent, useRouter } from "@tanstack/react-router";
import { type ReactElement, useEffect } from "react";
import { BackButton } from "../components/back-button.tsx";
import { Page } from "../components/page.tsx";
import { Empty } from "../components/states.tsx";
import { call } from "../lib/api.ts";
import { useApi } from "../lib/queries.ts";

/**
 * A page that is loaded when it is first opened. When its script does not load, the router reloads the tab, which is
 * right after an upgrade. With no server that would end on the browser's error page, so a message is shown instead.
 */
export function lazyPage<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, () => ReactElement>>,
  name: Name,
): ReturnType<typeof lazyRouteComponent> {
  return lazyRouteComponent(async () => {
    try {
      return { default: (await load())[name] };
    } catch (failure) {
      const unreachable = await call("GET /me", {}).then(
        () => false,
        ({ status }) => status === 0,
      );
      if (!unreachable) throw failure;
      return { default: Unreachable };
    }
  });
}

function Unreachable(): ReactElement {
  const { history } = useRouter();
  const { isSuccess, isFetchedAfterMount } = useApi(
    "GET /me",
    {},
    { retry: false, refetchInterval: 2000, refetchOnMount: "always" },
  );
  const isBack = isSuccess && isFetchedAfterMount;
  // A browser does not ask again for a script that has failed, short of a reload.
  useEffect(() => {
    if (isBack) location.reload();
  }, [isBack]);
  return (
    <Page title="Offline" narrow>
      <Empty
        title="The server cannot be reached"
        action={<BackButton onBack={() => history.back()}>Go back</BackButton>}
      >
        This page opens as soon as it answers. Your work is kept, and you can go on with the tasks that you
        hold.
      </Empty>
    </Page>
  );
}
