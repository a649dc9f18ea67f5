import { HostError, messageOf } from "@extgen/sdk/internal";
import { getChromePath } from "chrome-launcher";
import type { Browser } from "playwright-core";

const advice =
  "Install Chromium or Chrome (on Debian: apt-get install chromium), or give its path with --browser or CHROME_PATH.";

/** The path of the browser on this machine, if there is one. */
export function findBrowser(): string | undefined {
  try {
    return getChromePath();
  } catch {
    return undefined;
  }
}

export async function launchBrowser(executablePath = findBrowser()): Promise<Browser> {
  if (executablePath === undefined)
    throw new HostError("no-browser", `Rendering needs a browser, and none was found. ${advice}`);
  const { chromium } = await import("playwright-core");
  return chromium
    .launch({
      executablePath,
      // It runs a server's code. Chromium has no sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    .catch((cause: unknown) => {
      const [why] = messageOf(cause).split("\n");
      throw new HostError(
        "no-browser",
        `The browser ${JSON.stringify(executablePath)} did not start: ${why}\n${advice}`,
        { cause },
      );
    });
}
