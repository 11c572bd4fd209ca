import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { onPath } from "../../scripts/chromium.js";

/** Playwright drives only its own builds of these, so the system's are driven by WebDriver. */
export const OTHER_BROWSERS = {
  Firefox: {
    needs: ["geckodriver", "firefox-esr"],
    command: (port) => ["geckodriver", `--port=${port}`],
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: onPath("firefox-esr"), args: ["-headless"] },
    },
  },
  WebKit: {
    needs: ["WebKitWebDriver", "xvfb-run"],
    command: (port) => [
      "xvfb-run",
      "-a",
      "-s",
      "-screen 0 1400x1000x24",
      "WebKitWebDriver",
      `--port=${port}`,
    ],
    capabilities: { browserName: "MiniBrowser" },
  },
};

export const missingFor = ({ needs }) => needs.filter((program) => !onPath(program));

/** Calls `use` with a driver of the browser, and ends the browser's processes afterwards. */
export async function withBrowser({ command, capabilities }, use) {
  const port = await findFreePort("127.0.0.1");
  const [program, ...args] = command(port);
  // In a process group of its own, so that the X server and the browser end with it.
  const server = spawn(program, args, { detached: true, stdio: "ignore" });
  await once(server, "spawn");
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, 30_000);
    const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    try {
      await driver.manage().setTimeouts({ implicit: 20_000 });
      await driver.manage().window().setRect({ width: 1366, height: 900 });
      await use(driver);
    } finally {
      await driver.quit();
    }
  } finally {
    process.kill(-server.pid);
  }
}
