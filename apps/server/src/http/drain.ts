import type { Socket } from "node:net";
import type { FastifyInstance } from "fastify";

const MAX_WAIT_MS = 20_000;

/** Returns a function that closes the app once its requests in flight are answered. Call this before it listens. */
export function drainer(app: FastifyInstance): () => Promise<void> {
  const sockets = new Set<Socket>();
  app.server.on("connection", (socket: Socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  return async () => {
    // Node would wait for connections that fall idle later, and for those that browsers open ahead of need.
    const sweep = setInterval(() => {
      app.server.closeIdleConnections();
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }, 100);
    const deadline = setTimeout(() => app.server.closeAllConnections(), MAX_WAIT_MS);
    try {
      await app.close();
    } finally {
      clearInterval(sweep);
      clearTimeout(deadline);
    }
  };
}
