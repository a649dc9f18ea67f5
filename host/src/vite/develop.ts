import type { Plugin, ViteDevServer } from "vite";
import { newSecret } from "../dev/http/gate.js";
import type { Settings } from "./options.js";
import type { Session } from "./session.js";
import { watchSources } from "./watch.js";

/**
 * On some hosts an App's origin is `null`, which any web page can also take on. So that origin may
 * read only below the base, which is a secret.
 */
function admitOpaqueFrames({ middlewares, config }: ViteDevServer): void {
  middlewares.use((request, response, next) => {
    if (request.headers.origin === "null" && request.url?.startsWith(config.base))
      response.setHeader("Access-Control-Allow-Origin", "null");
    next();
  });
}

/** By the client environment of their Vite server. While Vite restarts, there are two servers. */
const sessions = new WeakMap<object, Session>();

/** Starts a session once Vite listens, since only then is its origin known. */
function runSession(vite: ViteDevServer, settings: Settings): void {
  const listen = vite.listen.bind(vite);
  const { logger } = vite.config;
  let preview: { url: string; invite(): string } | undefined;
  let [printsUrl, opensBrowser] = [false, false];

  // Vite's own address shows an App with no host. The preview's takes its place, once there is one.
  vite.printUrls = () => {
    printsUrl = true;
    if (preview) logger.info(`  ➜  Preview: ${preview.url}`);
  };
  vite.openBrowser = () => {
    opensBrowser = true;
    const address = preview?.invite();
    if (!address) return;
    import("open")
      .then(({ default: open }) => open(address))
      .catch(() => logger.warn("No browser could be opened."));
  };

  vite.listen = async (port, isRestart) => {
    const [listening, { Session }, { addressFor }] = await Promise.all([
      listen(port, isRestart),
      import("./session.js"),
      import("./http-process.js"),
    ]);
    const { local = [], network = [] } = listening.resolvedUrls ?? {};
    const { origin } = new URL([...local, ...network][0] ?? "");
    // With this, the addresses of images and fonts name Vite and not the frame.
    vite.config.server.origin = origin;
    const session = new Session(vite, settings, {
      origin,
      url: settings.server.url === undefined ? undefined : await addressFor(settings.server.url),
      onPreview(shown) {
        preview = shown;
        if (printsUrl || isRestart) vite.printUrls();
        if (opensBrowser) vite.openBrowser();
      },
    });
    sessions.set(vite.environments.client, session);
    watchSources(vite, settings, (changed) => void session.restart(changed));
    void session.restart("document");
    return listening;
  };
}

export const developPlugin = (settings: Settings): Plugin => ({
  name: "extgen:develop",
  // Vitest reads the same configuration.
  apply: (_config, { command, mode, isPreview }) => command === "serve" && mode !== "test" && !isPreview,
  config: () => ({
    base: `/${newSecret()}/`,
    // As in a build.
    publicDir: false,
    // The preview's address must stay on the screen.
    clearScreen: false,
    optimizeDeps: { entries: [...settings.apps] },
  }),
  configureServer(vite) {
    admitOpaqueFrames(vite);
    runSession(vite, settings);
  },
  async hotUpdate({ modules }) {
    const { isCSSRequest } = await import("vite");
    // New code runs again, and throws again if it is still wrong. A new style sheet runs nothing.
    if (modules.some(({ url }) => !isCSSRequest(url))) sessions.get(this.environment)?.dismissErrors();
  },
  async buildEnd() {
    await sessions.get(this.environment)?.close();
  },
});
