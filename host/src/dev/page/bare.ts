// A page that holds one App's frame and nothing else.
import type { ToPage } from "../protocol/messages.js";
import { adoptFrame, frameUrl, postToFrame, relayFrames } from "./relay.js";

type Bare = Extract<ToPage, { type: "bare" }>;

const socket = new WebSocket(`ws://${location.host}${location.pathname}socket${location.search}`);
let element: HTMLIFrameElement | undefined;

function mount(bare: Bare): HTMLIFrameElement {
  const { key, sandbox } = bare.frame;
  const frame = document.createElement("iframe");
  frame.sandbox.value = sandbox;
  frame.title = bare.title;
  frame.src = frameUrl(bare.frame);
  frame.style.height = element?.style.height ?? "";
  document.body.replaceChildren(frame);
  if (frame.contentWindow) adoptFrame(frame.contentWindow, { key, replace: () => (element = mount(bare)) });
  return frame;
}

function draw(bare: Bare): void {
  document.documentElement.dataset.theme = bare.theme;
  element ??= mount(bare);
  element.style.height = bare.height === undefined ? "" : `${bare.height}px`;
}

relayFrames((message) => socket.send(JSON.stringify(message)));
socket.addEventListener("message", ({ data }) => {
  const message: ToPage = JSON.parse(data);
  if (message.type === "bare") draw(message);
  else if ("frame" in message) postToFrame(message);
});
