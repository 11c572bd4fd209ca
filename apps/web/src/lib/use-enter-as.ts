import type { Me } from "@stepmark/core";
import { useNavigate } from "@tanstack/react-router";
import { queryClient, setMe } from "./queries.ts";

/** After a link has signed someone in: forgets what anyone before them loaded, and opens their projects. */
export function useEnterAs(): (me: Me) => Promise<void> {
  const navigate = useNavigate();
  return (me) => {
    queryClient.removeQueries({ type: "inactive" });
    setMe(me);
    return navigate({ to: "/", replace: true });
  };
}
