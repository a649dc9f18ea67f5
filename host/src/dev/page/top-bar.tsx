import { useState } from "preact/hooks";
import type { ProfileName } from "../../core/registry.js";
import type { PageState } from "../protocol/state.js";
import { Icon, IconButton } from "./parts/icon.js";
import { act } from "./socket.js";
import { pending } from "./store.js";
import { theme } from "./theme.js";

interface Props {
  page: PageState;
  showsLog: boolean;
  toggleLog: () => void;
}

const Progress = () =>
  pending.value.length > 0 ? <div class="progress" role="progressbar" aria-label="Working" /> : null;

export function TopBar({ page: { profile, profiles, server, actions }, showsLog, toggleLog }: Props) {
  // Arrow keys step through the hosts faster than each can start.
  const [wanted, setWanted] = useState<string>();
  const otherTheme = theme.value === "dark" ? "light" : "dark";

  function restart(name: ProfileName): void {
    setWanted(name);
    act(actions.restart, { profile: name }, () =>
      setWanted((latest) => (latest === name ? undefined : latest)),
    );
  }

  return (
    <header class="top-bar">
      <span class="logo">
        <Icon name="app" />
      </span>
      <h1 class="clip">{server?.name ?? "Preview"}</h1>
      {server && <span class="badge protocol">MCP {server.protocol}</span>}
      <span class="spacer" />
      <select
        aria-label="Host"
        value={wanted ?? profile}
        onChange={(event) => restart(event.currentTarget.value as ProfileName)}
      >
        {profiles.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <IconButton icon="power" label="Restart the host and the connection" onClick={() => restart(profile)} />
      <IconButton
        icon={otherTheme === "dark" ? "moon" : "sun"}
        label={`Switch to the ${otherTheme} theme`}
        onClick={() => (theme.value = otherTheme)}
      />
      <IconButton icon="log" label="Show the log" pressed={showsLog} onClick={toggleLog} />
      <Progress />
    </header>
  );
}
