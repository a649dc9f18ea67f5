import { useState } from "preact/hooks";
import type { Catalogue, ChatGPTState, ShownEntrypoint } from "../../protocol/state.js";
import { openEntrypoint, openFile, showView } from "../commands.js";
import { Icon, IconButton } from "../parts/icon.js";
import { Row, Section } from "../parts/section.js";
import { act } from "../socket.js";
import { settingsOpen } from "../store.js";

const maxShownFiles = 12;

function DeepLink({ apps }: { apps: readonly ShownEntrypoint[] }) {
  function follow(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const { link, tool } = Object.fromEntries(new FormData(event.currentTarget));
    if (typeof link === "string" && typeof tool === "string")
      act("openLink", { link: link.trim(), tool }, showView);
  }
  return (
    <form class="deep-link" onSubmit={follow}>
      <select name="tool" aria-label="App that a path leads to" hidden={apps.length === 1}>
        {apps.map(({ tool, title }) => (
          <option key={tool} value={tool}>
            {title}
          </option>
        ))}
      </select>
      <input
        name="link"
        required
        aria-label="Deep link"
        placeholder="Deep link or /path"
        autocomplete="off"
      />
      <button type="submit" class="icon-button" aria-label="Follow the link" title="Follow the link">
        <Icon name="arrow" />
      </button>
    </form>
  );
}

function Files({ folder }: Pick<Catalogue, "folder">) {
  const [query, setQuery] = useState("");
  if (!folder) return <p class="hint">Start the preview with --folder to open files.</p>;
  const found = folder.files
    .filter(({ path }) => path.toLowerCase().includes(query.toLowerCase()))
    .sort((a, b) => Number(b.hasViewer) - Number(a.hasViewer));
  return (
    <>
      {(folder.files.length > maxShownFiles || query) && (
        <input
          type="search"
          aria-label="Find a file"
          placeholder="Find a file"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      )}
      {found.slice(0, maxShownFiles).map(({ path, hasViewer }) => (
        <Row
          key={path}
          icon="file"
          label={path}
          tooltip={hasViewer ? path : "No file entrypoint takes this file."}
          disabled={!hasViewer}
          onClick={() => openFile(path)}
        />
      ))}
      {found.length > maxShownFiles && <p class="hint">And {found.length - maxShownFiles} more.</p>}
      {found.length === 0 && <p class="hint">No such files in {folder.name}.</p>}
    </>
  );
}

export function ChatGPTSections({ host, catalogue }: { host: ChatGPTState; catalogue: Catalogue }) {
  const { entrypoints, offers, folder } = catalogue;
  const apps = entrypoints.filter(({ type }) => type === "global");
  const reread = (
    <IconButton icon="reload" label="Read the folder again" onClick={() => act("readCatalogue", {})} />
  );
  return (
    <>
      {apps.length > 0 && (
        <Section title="Apps">
          {apps.map((app) => (
            <Row
              key={app.tool}
              icon="app"
              image={app.icon}
              label={app.title}
              onClick={() => openEntrypoint(app)}
            />
          ))}
          {offers.deepLinks && <DeepLink apps={apps} />}
        </Section>
      )}
      <Section
        title="Threads"
        action={<IconButton icon="plus" label="New thread" onClick={() => act("newThread", {})} />}
      >
        {host.threads.map(({ id, title }) => (
          <Row
            key={id}
            icon="chat"
            label={title}
            current={id === host.thread}
            onClick={() => act("switchThread", { thread: id })}
          />
        ))}
      </Section>
      {offers.files && (
        <Section title="Files" action={folder && reread}>
          <Files folder={folder} />
        </Section>
      )}
    </>
  );
}

export function PluginRows({ catalogue: { offers } }: { catalogue: Catalogue }) {
  if (!offers.settings && !offers.onboarding) return null;
  const openSettings = () => act("openSettings", {}, () => (settingsOpen.value = true));
  return (
    <Section title="Plugin">
      {offers.settings && <Row icon="settings" label="Settings" onClick={openSettings} />}
      {offers.onboarding && <Row icon="play" label="Run onboarding" onClick={() => act("onboard", {})} />}
    </Section>
  );
}
