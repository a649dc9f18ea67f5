import type { Catalogue, PageState } from "../protocol/state.js";
import { callTool, openEntrypoint, openFile } from "./commands.js";
import { Row } from "./parts/section.js";

const maxOfAKind = 3;

function adviceFor({ host }: PageState): string {
  if (host.family === "chatgpt")
    return "There is no model here: you call the tools, and see what it would get.";
  return host.surface.writable
    ? "An App's call that is not read-only needs a real click or key press in the App."
    : "Apps are read-only here: they can't call tools or open links.";
}

/** What an empty conversation shows: the quickest ways to an App. */
export function Welcome({ page, catalogue }: { page: PageState; catalogue: Catalogue }) {
  const files = catalogue.folder?.files.filter(({ hasViewer }) => hasViewer) ?? [];
  const apps = catalogue.entrypoints.filter(({ type }) => type === "global");
  const tools = catalogue.tools.filter(({ hasApp }) => hasApp);
  const starters = [
    files.map(({ path }) => <Row icon="file" label={`Open ${path}`} onClick={() => openFile(path)} />),
    apps.map((app) => (
      <Row icon="app" image={app.icon} label={`Open ${app.title}`} onClick={() => openEntrypoint(app)} />
    )),
    tools.map((tool) => <Row icon="play" label={`Call ${tool.title}`} onClick={() => callTool(tool)} />),
  ].flatMap((rows) => rows.slice(0, maxOfAKind));
  const hostTitle = page.profiles.find(({ name }) => name === page.profile)?.title;
  return (
    <div class="empty">
      <h2>
        {catalogue.server.name} in {hostTitle}
      </h2>
      <p>{adviceFor(page)}</p>
      <div class="starters">{starters}</div>
    </div>
  );
}
