import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import type { AppFinding, BareFrame, HandshakeState } from "../../dev/bare-frames.js";
import { isAbout } from "./findings.js";
import { isBlank, photograph } from "./picture.js";
import type { Replay } from "./replay.js";

/** What an App did in a browser. */
export interface Observation {
  readonly handshake: HandshakeState;
  /** The likeliest cause first. */
  readonly findings: readonly AppFinding[];
  /** `frozen` is a page that stopped answering the browser. */
  readonly frame: "drawn" | "blank" | "frozen";
  /** The App has caught the browser's complaint about its CSP, and shows that to the user. */
  readonly showsComplaint?: boolean;
  readonly picture?: Buffer | undefined;
  readonly phonePicture?: Buffer | undefined;
}

export interface Watching {
  readonly theme: "light" | "dark";
  /** How long the App may take to connect. */
  readonly handshakeMs: number;
  /** How long the browser may take for one step. */
  readonly timeout: number;
  readonly withPhone: boolean;
}

const desktop = { width: 800, height: 600 };
const phone = { width: 390, height: 700 };

const pollMs = 25;
/** For what an App does just after it has connected or been resized. */
const quietMs = 250;
/** An App that has met an error may yet connect or draw, but rarely this late. */
const graceMs = 1000;
/** How long a connected App may take to draw. */
const drawMs = 4000;

async function until(isDone: () => boolean | Promise<boolean>, limit: () => number): Promise<void> {
  const start = performance.now();
  while (!(await isDone()) && performance.now() - start < limit()) await sleep(pollMs);
}

/** The browser draws an error page in a blocked frame, which is nothing that the App drew. */
async function hideBlockedFrames(page: Page, { findings }: BareFrame): Promise<void> {
  const blocked = findings.filter(({ directive }) => directive === "frame-src");
  if (blocked.length === 0) return;
  for (const frame of await page.frameLocator("iframe").locator("iframe").all()) {
    const address = (await frame.getAttribute("src")) ?? "";
    if (blocked.some((finding) => isAbout(finding, address)))
      await frame.evaluate((element) => element.setAttribute("style", "visibility: hidden"));
  }
}

async function watch(
  page: Page,
  shown: BareFrame,
  replay: Replay,
  { handshakeMs, timeout, withPhone }: Watching,
) {
  const hasError = () =>
    shown.findings.some(({ rule, severity }) => severity === "error" && rule !== "handshake");
  await page.goto(shown.url, { waitUntil: "domcontentloaded" });
  await until(
    () => shown.handshake === "done" || shown.handshake === "invalid",
    () => (hasError() ? graceMs : handshakeMs),
  );
  if (shown.handshake === "done") await shown.settled(drawMs, quietMs);
  await until(
    () => replay.pending === 0,
    () => timeout,
  );
  await hideBlockedFrames(page, shown);
  let picture: Buffer | undefined;
  let isDrawn = false;
  const mayDraw = () => shown.handshake === "done" && !hasError() && replay.held.size === 0;
  await until(
    async () => (isDrawn = !isBlank((picture = await photograph(page)))),
    () => (mayDraw() ? drawMs : 0),
  );
  const complaint = page.frameLocator("iframe").getByText("Content Security Policy");
  const showsComplaint = shown.findings.length > 0 && (await complaint.first().isVisible());
  const seen = { frame: isDrawn ? "drawn" : "blank", picture, showsComplaint } as const;
  if (!withPhone) return seen;
  await page.setViewportSize(phone);
  await sleep(quietMs);
  return { ...seen, phonePicture: await photograph(page) };
}

/** Opens an App in a browser context of its own, and waits for it to connect and draw. Nothing is clicked. */
export async function observe(
  browser: Browser,
  shown: BareFrame,
  replay: Replay,
  watching: Watching,
): Promise<Observation> {
  const context = await browser.newContext({
    viewport: desktop,
    colorScheme: watching.theme,
    acceptDownloads: false,
  });
  try {
    context.setDefaultTimeout(watching.timeout);
    const seen = await watch(await context.newPage(), shown, replay, watching).catch((error: Error) => {
      if (error.name !== "TimeoutError" && !/crashed/.test(error.message)) throw error;
      return { frame: "frozen" } as const;
    });
    return { ...seen, handshake: shown.handshake, findings: [...shown.findings] };
  } finally {
    await context.close();
  }
}
