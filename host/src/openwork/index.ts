export type { LaunchOptions as OpenWorkLaunchOptions } from "./launcher.js";
export type { Lease, LeaseState, Scope as OpenWorkScope } from "./lease.js";
export { OpenWorkHost, type OpenWorkOptions } from "./openwork-host.js";
export { OpenWorkView, type Refreshed, type RefreshOptions } from "./openwork-view.js";
export type { SurfaceName as OpenWorkSurface } from "./surfaces.js";
