import { openworkSpec } from "@extgen/sdk/host";
import { limits } from "@extgen/sdk/openwork";
import { declaredOnly, type FramePolicy } from "../core/frame-policy.js";
import type { Profile } from "../core/profile.js";
import { type SurfaceName, surfaces } from "./surfaces.js";

const frame: FramePolicy = {
  sandbox: ["allow-scripts"],
  readsListing: false,
  handshakeMs: limits.handshakeMs,
  directives: (csp) => declaredOnly(csp, ["blob:"]),
};

export const profileOf = (surface: SurfaceName): Profile => ({
  name: `openwork-${surface}`,
  title: surfaces[surface].title,
  hostInfo: { name: "OpenWork (simulated)", version: "1.0.0" },
  specs: [openworkSpec],
  frame,
  eras: ["legacy"],
  sseFallback: [400, 404, 405],
  emptyCursorEnds: true,
});
