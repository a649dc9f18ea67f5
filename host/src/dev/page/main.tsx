import { render } from "preact";
import { Page } from "./page.js";
import { relayFrames } from "./relay.js";
import { dropRepeats } from "./repeats.js";
import { connect, send } from "./socket.js";
import { showFailure } from "./store.js";
import { followTheme } from "./theme.js";

relayFrames(send);
addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
  if (effectiveDirective === "frame-src")
    showFailure("An App tried to leave its own document. It can open a link with ui/open-link.");
});
dropRepeats();
connect();
followTheme();
render(<Page />, document.body);
