import type { Catalogue, PageState } from "../../protocol/state.js";
import { openEntrypoint, showView } from "../commands.js";
import { Row } from "../parts/section.js";
import { frontView, tabsOf } from "../store.js";

/** The conversation, each thread entrypoint whether open or not, and every other fullscreen App. */
export function Tabs({ page, catalogue }: { page: PageState; catalogue: Catalogue }) {
  const front = frontView(page);
  const entrypoints = catalogue.entrypoints.filter(({ type }) => type === "thread");
  const others = tabsOf(page).filter(({ origin }) => origin !== "thread");
  return (
    <nav class="tabs" aria-label="Tabs">
      <Row icon="chat" label="Chat" current={!front} onClick={() => showView(undefined)} />
      {entrypoints.map((entrypoint) => (
        <Row
          key={entrypoint.tool}
          icon="app"
          image={entrypoint.icon}
          label={entrypoint.title}
          current={front?.origin === "thread" && front.tool === entrypoint.tool}
          onClick={() => openEntrypoint(entrypoint)}
        />
      ))}
      {others.map(({ id, address, title, origin }) => (
        <Row
          key={address}
          icon={origin === "file" ? "file" : "app"}
          label={origin === "global" ? `${title} (sidebar)` : title}
          current={id === front?.id}
          onClick={() => showView(id)}
        />
      ))}
    </nav>
  );
}
