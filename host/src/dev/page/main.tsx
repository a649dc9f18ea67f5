import { render } from "preact";
import { relayFrames } from "./frames.js";
import { Page } from "./page.js";
import { connect } from "./socket.js";
import { followTheme } from "./theme.js";

relayFrames();
connect();
followTheme();
render(<Page />, document.body);
