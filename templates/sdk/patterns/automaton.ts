import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { patternLimits, refusal } from "./limits.js";

/** Holds or fails at a position of the text, and takes no character. */
export type Assertion =
  | { kind: "start" | "end" }
  | { kind: "word"; negate: boolean }
  | { kind: "lookaround"; negate: boolean; body: Automaton };

export interface State {
  /** With this, the state takes one character. */
  takes: RegExp | undefined;
  assertion: Assertion | undefined;
  next: State[];
  /** The last step of a scan that came here. */
  visited: number;
}

/** A nondeterministic automaton. A `backward` one reads the text from its end. */
export interface Automaton {
  start: State;
  accept: State;
  backward: boolean;
}

const state = (next: State[], takes?: RegExp, assertion?: Assertion): State => ({
  takes,
  assertion,
  next,
  visited: 0,
});

/** Thompson's construction. Each method gives the state that matches its node and then goes on to `next`. */
class Builder {
  #size = 0;
  // The copies of a repeated node share these.
  readonly #classes = new Map<string, RegExp>();
  readonly #lookarounds = new Map<AST.Node, Automaton>();

  automaton(alternatives: AST.Alternative[], backward: boolean): Automaton {
    const accept = state([]);
    return { start: this.#choice(alternatives, accept, backward), accept, backward };
  }

  #choice(alternatives: AST.Alternative[], next: State, backward: boolean): State {
    this.#grow(alternatives.length - 1);
    return state(
      alternatives.map(({ elements }) =>
        (backward ? elements : elements.toReversed()).reduce(
          (rest, element) => this.#element(element, rest, backward),
          next,
        ),
      ),
    );
  }

  #grow(by: number): void {
    this.#size += by;
    if (this.#size > patternLimits.expandedSize) throw refusal("its repeats make it too large");
  }

  #element(node: AST.Element, next: State, backward: boolean): State {
    this.#grow(1);
    switch (node.type) {
      case "Group":
      case "CapturingGroup":
        return this.#choice(node.alternatives, next, backward);
      case "Quantifier":
        return this.#repeat(node, next, backward);
      case "Assertion":
        return state([next], undefined, this.#assertion(node));
      case "Backreference":
        throw refusal("it has a backreference");
      default: {
        // JavaScript's own engine is safe on one character, and knows what each class means.
        const takes = this.#classes.get(node.raw) ?? new RegExp(node.raw, "u");
        this.#classes.set(node.raw, takes);
        return state([next], takes);
      }
    }
  }

  #repeat({ min, max, element }: AST.Quantifier, next: State, backward: boolean): State {
    let rest = next;
    if (max === Infinity) {
      rest = state([next]);
      rest.next.push(this.#element(element, rest, backward));
    } else {
      for (let count = max - min; count > 0; count--)
        rest = state([this.#element(element, rest, backward), next]);
    }
    for (let count = 0; count < min; count++) rest = this.#element(element, rest, backward);
    return rest;
  }

  #assertion(node: AST.Assertion): Assertion {
    if (node.kind === "word") return { kind: "word", negate: node.negate };
    if (node.kind !== "lookahead" && node.kind !== "lookbehind") return { kind: node.kind };
    // Read backward, a lookahead's matches end where they start, so one scan finds every such position.
    const body = this.#lookarounds.get(node) ?? this.automaton(node.alternatives, node.kind === "lookahead");
    this.#lookarounds.set(node, body);
    return { kind: "lookaround", negate: node.negate, body };
  }
}

export function buildAutomaton(pattern: string): Automaton {
  const parser = new RegExpParser({ ecmaVersion: 2024 });
  const { alternatives } = parser.parsePattern(pattern, 0, pattern.length, { unicode: true });
  return new Builder().automaton(alternatives, false);
}
