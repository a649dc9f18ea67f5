import type { Catalogue, PageState } from "../protocol/state.js";
import { ChatGPTSections, PluginRows } from "./chatgpt/sections.js";
import { callPageTool, callTool } from "./commands.js";
import { Row, Section } from "./parts/section.js";
import { act } from "./socket.js";

export function Sidebar({ page: { host }, catalogue }: { page: PageState; catalogue: Catalogue }) {
  return (
    <nav class="sidebar" aria-label="Sidebar">
      {host.family === "chatgpt" && <ChatGPTSections host={host} catalogue={catalogue} />}
      <Section title="Call as the model">
        {catalogue.tools.map((tool) => (
          <Row
            key={tool.name}
            icon={tool.hasApp ? "app" : "play"}
            label={tool.title}
            tooltip={tool.description}
            onClick={() => callTool(tool)}
          />
        ))}
        {catalogue.tools.length === 0 && <p class="hint">No tool to call on this host.</p>}
      </Section>
      {host.family === "chatgpt" && host.pageTools.length > 0 && (
        <Section title="Page tools">
          {host.pageTools.map((tool, index) => (
            <Row
              key={index}
              icon="play"
              label={tool.title}
              tooltip={tool.description}
              onClick={() => callPageTool(tool)}
            />
          ))}
        </Section>
      )}
      {host.family === "chatgpt" && <PluginRows catalogue={catalogue} />}
      {host.family === "openwork" && host.surface.writable && (
        <Section title="Leases">
          <Row
            icon="arrow"
            label={`Skip ${host.leaseMinutes} minutes`}
            onClick={() => act("outlastLeases", {})}
          />
          <p class="hint">An App loses its tools when its lease ends.</p>
        </Section>
      )}
    </nav>
  );
}
