import type { IncomingHttpHeaders } from "node:http";

/**
 * Takes the ports off the addresses in X-Forwarded-For, where Azure's gateways put them. With its port an address
 * is no trusted proxy's, and each connection of one sender would count as another sender.
 */
export function dropForwardedPorts(headers: IncomingHttpHeaders): void {
  const given = headers["x-forwarded-for"];
  if (typeof given !== "string") return;
  headers["x-forwarded-for"] = given
    .split(",")
    .map((hop) => hop.trim().replace(/^([\d.]+):\d+$|^\[(.+)\](?::\d+)?$/, "$1$2"))
    .join(", ");
}
