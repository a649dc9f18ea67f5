import type { PageState } from "../protocol/state.js";
import { Row } from "./parts/command.js";

/** What an empty conversation shows: the quickest ways to an App. */
export const Welcome = ({ page: { server, profile, profiles, welcome } }: { page: PageState }) => (
  <div class="empty">
    <h2>
      {server?.name} in {profiles.find(({ name }) => name === profile)?.title}
    </h2>
    <p>{welcome.advice}</p>
    <div class="starters">
      {welcome.starters.map((starter) => (
        <Row key={starter.run} command={starter} />
      ))}
    </div>
  </div>
);
