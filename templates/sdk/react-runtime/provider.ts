import { createContext, createElement, type ReactNode, useContext, useEffect, useState } from "react";
import { type ConnectOptions, connectApp, type ExtendedApp } from "../app/index.js";

type AnyApp = ExtendedApp<unknown, unknown>;

export type AppProviderProps = {
  children?: ReactNode;
  /** Shown until the app has connected. */
  fallback?: ReactNode;
} & (
  | (ConnectOptions<unknown, unknown> & { app?: never })
  /** A client that you made yourself, with `connectApp` or `extendApp`. */
  | { app: AnyApp }
);

const AppContext = createContext<AnyApp | undefined>(undefined);

/**
 * Connects to the host, and gives the hooks below it their client. The connection belongs to the
 * page, so it outlives the provider. A failure to connect goes to the nearest error boundary.
 */
export function AppProvider(props: AppProviderProps): ReactNode {
  // The options of the first render count: a page connects once.
  const [options] = useState(props);
  const [connected, setConnected] = useState<AnyApp>();

  useEffect(() => {
    if (options.app) return;
    connectApp(options).then(setConnected, (error: unknown) =>
      setConnected(() => {
        throw error;
      }),
    );
  }, [options]);

  const app = props.app ?? connected;
  return app ? createElement(AppContext.Provider, { value: app }, props.children) : props.fallback;
}

/** The whole client, for all that has no hook. */
export function useApp(): ExtendedApp {
  const app = useContext(AppContext);
  if (!app) throw new Error("The hooks of an app work only inside <AppProvider>.");
  return app as ExtendedApp;
}
