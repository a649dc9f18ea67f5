import "../../no-eval.js";
import "./ui/style.css";
import { applyHostStyles } from "@extgen/sdk/app";
import { render } from "preact";
import { Chat } from "./chat.js";
import { connectEditor } from "./editor.js";
import { offerPageTools } from "./page-tools.js";
import { Page } from "./ui/page.js";

const editor = await connectEditor();
applyHostStyles(editor.ext);
editor.host.subscribe((host) => (document.documentElement.dataset.mode = host?.displayMode ?? "inline"));

render(<Page editor={editor} chat={new Chat(editor)} />, document.body);
await offerPageTools(editor);
