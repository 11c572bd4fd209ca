import { expect, onTestFinished, test, vi } from "vitest";
import { RemoteServer } from "./remote-server.ts";

test("a job's progress is shown when it changes, and not while the job is silent", async () => {
  const running = (progress, activity) => ({ id: "j", state: "running", progress, activity });
  const starting = running(0, "Starting");
  const answers = [starting, starting, running(0.5, "Read 5"), running(0.5, "Read 5"), { state: "done" }];
  const server = new RemoteServer(new URL("http://localhost"), "", new AbortController().signal);
  let now = 0;
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(performance, "now").mockImplementation(() => now);
  vi.spyOn(server, "call").mockImplementation(async () => {
    now += 5000;
    return answers.shift();
  });
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await server.runJob("POST /projects/{name}/imports", { name: "p" }, {});
  expect(write.mock.calls.join().match(/Starting|Read 5/g)).toEqual(["Read 5"]);
});
