/** The built program, driven from outside as an operator would. */
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";

export const CLI = resolve(process.env.STEPMARK_BUILD ?? "dist", "server/cli.js");

export async function command(data: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...args, "--data", data], {
    maxBuffer: 2 ** 28,
  });
  return stdout;
}

/** Adds people to project "p", and gives their API tokens. */
export async function addPeople(data: string, role: string, names: string[]): Promise<string[]> {
  const people = await command(
    data,
    "user",
    "add",
    ...names,
    "--role",
    role,
    "--project",
    "p",
    "--with-token",
    "--json",
  );
  return (JSON.parse(people) as { token: string }[]).map(({ token }) => token);
}

export interface Server {
  url: string;
  child: ChildProcess;
  stop(): Promise<void>;
}

/** Starts a Node program that prints "listening on URL". */
export async function startProgram(...args: string[]): Promise<Server> {
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const kill = (): boolean => child.kill();
  process.once("exit", kill);
  const ended = once(child, "exit").finally(() => process.off("exit", kill));
  const url = await new Promise<string>((found, fail) => {
    child.stdout.on("data", (chunk) => {
      const address = /listening on (http:\S+)/.exec(String(chunk))?.[1];
      if (address) found(address);
    });
    void ended.then(() => fail(new Error(`${args.join(" ")} ended before it listened.`)));
  });
  const stop = async (): Promise<void> => {
    kill();
    await ended;
  };
  return { url, child, stop };
}

export function startServer(data: string): Promise<Server> {
  return startProgram(CLI, "serve", "--port", "0", "--data", data);
}

/** A process's resident memory in MB, now or at its highest. Linux only; elsewhere NaN. */
export function memoryOf({ pid }: ChildProcess, which: "VmRSS" | "VmHWM"): number {
  try {
    return (
      (Number(new RegExp(`${which}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) *
        1024) /
      1e6
    );
  } catch {
    return Number.NaN;
  }
}

/** Runs a Node program to its end, and gives its seconds and its peak memory. */
export async function measureProgram(...args: string[]): Promise<{ seconds: number; peakMb: number }> {
  const start = performance.now();
  const child = spawn(process.execPath, args, { stdio: ["ignore", "ignore", "pipe"] });
  let [peakMb, errors] = [0, ""];
  child.stderr.on("data", (chunk) => {
    errors = (errors + chunk).slice(-2000);
  });
  const watching = setInterval(() => {
    peakMb = memoryOf(child, "VmHWM") || peakMb;
  }, 50);
  const [code] = await once(child, "exit");
  clearInterval(watching);
  if (code !== 0) throw new Error(`${args.join(" ")} failed:\n${errors}`);
  return { seconds: (performance.now() - start) / 1000, peakMb };
}
