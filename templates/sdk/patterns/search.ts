import type { Assertion, Automaton, State } from "./automaton.js";
import { patternLimits, refusal } from "./limits.js";

/** Never reset, so that the marks of an earlier scan need no clearing. */
let steps = 0;

const tooLong = () => refusal("the text is too long for it");

const isWord = (character = ""): boolean => /\w/.test(character);

/** The search of one text. It follows all paths at once, so no state is visited twice at a position. */
export class Search {
  readonly #characters: string[];
  readonly #lookarounds = new Map<Automaton, Uint8Array>();
  #work = 0;

  constructor(text: string) {
    if (text.length > patternLimits.work) throw tooLong();
    this.#characters = Array.from(text);
  }

  /** For each position, 1 if a match ends there. With `firstOnly`, it stops at the first. */
  matchEnds({ start, accept, backward }: Automaton, firstOnly = false): Uint8Array {
    const { length } = this.#characters;
    const ends = new Uint8Array(length + 1);
    let states: State[] = [];
    for (let offset = 0; offset <= length; offset++) {
      const position = backward ? length - offset : offset;
      const character = this.#characters[backward ? position - 1 : position];
      const step = ++steps;
      const following: State[] = [];
      for (let state: State | undefined = start; state; state = states.pop()) {
        if (++this.#work > patternLimits.work) throw tooLong();
        if (state.visited === step) continue;
        state.visited = step;
        if (state.takes && (character === undefined || !state.takes.test(character))) continue;
        if (state.assertion && !this.#holds(state.assertion, position)) continue;
        for (const next of state.next) (state.takes ? following : states).push(next);
      }
      if (accept.visited === step) ends[position] = 1;
      if (firstOnly && ends[position]) break;
      states = following;
    }
    return ends;
  }

  #holds(assertion: Assertion, position: number): boolean {
    switch (assertion.kind) {
      case "start":
        return position === 0;
      case "end":
        return position === this.#characters.length;
      case "word":
        return (
          (isWord(this.#characters[position - 1]) !== isWord(this.#characters[position])) !== assertion.negate
        );
      case "lookaround": {
        let ends = this.#lookarounds.get(assertion.body);
        if (!ends) this.#lookarounds.set(assertion.body, (ends = this.matchEnds(assertion.body)));
        return (ends[position] === 1) !== assertion.negate;
      }
    }
  }
}
