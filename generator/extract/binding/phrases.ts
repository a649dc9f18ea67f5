/**
 * The phrases that binding reads where structure is silent. Besides them it knows only the names of the parties,
 * JSON's types and columns, and small words such as "via". docs/writing-a-spec.md lists them, and a test holds
 * that each is the wording of some real document.
 */
export const phrases = {
  /** A heading over what is no part of the design. */
  discussion:
    /^(?:motivation|(?:design )?rationale|faq|prior art|related work|open questions|out of scope|non-goals|backwards? compatibility|reference implementations?)\b|^background$|\balternatives\b|^(?:alternative|rejected)(?: considered| designs?| approach(?:es)?| ideas| \w)?(?::|$)|^future (?:work|\w+(?:ions|ments))\b|\bfollow[- ]ups$/i,
  /** Before a name that is only an illustration, or that is going away. */
  aside: /\b(?:e\.g\.|for example|such as|like|could|would|instead of|replaces?|previously|future)(?!\w)/i,
  /** Before the extension's identifier. */
  identifier: /\bextension (?:identifier|id)\b|\bidentified (?:as|by)\b/i,

  /** After a name that is a method. */
  method: /^ (?:JSON-RPC )?(?:method|request|notification|RPC)s?\b/i,
  /** A label before a method's name, or over a list of them. */
  methodLabel: /\b(?:(?:method|request|notification|RPC)s?|messages)(?: name)?(?:: ?(\S*)|$)/i,
  /** The method of the section, where a sentence doesn't name it. */
  thisMessage:
    /\b(?:this|an?) (?:\w+ )?(?:request|notification|method)\b|\bthis(?= when| to|[.,])|^the (?:\w+ ){0,3}(?:request|notification)(?= is sent )|^it(?= is \w+ by )/i,
  /** The methods of the list or the sections below. */
  theseMessages:
    /\b(?:these|the following)(?: (?:[\w-]+ )?(?:request|notification|method)s\b|(?= and | to |[.:]))/i,
  /** What the sender of a message does. */
  sends:
    /\b(?:call|send|sent|invok|issu|emit|push|notif(?=y|ie)|poll|us(?=e|ing)|return|pass|provid|submit)(?:e|y|e?s|ies|ed|ing)?\b/gi,
  /** What its receiver does. */
  receives:
    /\b(?:receiv|handl|implement|support|expos|accept|answer|listen|subscrib|respond(?=s? to))(?:e|e?s|ed|ing)?\b/gi,
  /** The two halves of an exchange, in a label, a comment or a sentence. */
  params: /\b(?:params?|parameters?|arguments?|payload|requests?|notifications?)\b/i,
  result: /\b(?:results?|responses?|returns?)\b/i,
  /** A bound on the protocol's version. */
  versions: /(\d{4}-\d\d-\d\d)`? (?:or|and) (?:(later|newer)|earlier|older)/,

  /** What the owner of a capability does. */
  advertises: /\b(?:advertis|declar|announc)(?:e|es|ed|ing)\b/gi,
  /** The spec's identifier, where a sentence doesn't name it. */
  thisExtension: /\b(?:this|the) (?:\w+ ){0,2}extension\b|\bthe same (?:identifier|key|capability)\b/i,
  /** What the reader of a key does. */
  reads: /\b(?:receive|read)s?\b/i,
  /** The nouns for what carries a key. */
  contentBlock: /\bcontent blocks?\b|` blocks?\b/i,
  listedResource: /\bresource (?:options?|entr(?:y|ies))\b|\blisted resources?\b/i,
  toolCall: /\btool calls?\b/i,
  tool: /\btools?\b(?! names?\b)/i,
  formOption: /\boptions?\b/i,
  everyMessage:
    /\b(?:any|every|all|each)(?: \w+)? ((?:(?:requests?|results?|responses?|notifications?|messages?)(?:,? or |,? and |, )?)+)/i,
  /** Between a key and its type. */
  valueIs:
    /^[\w ]{0,30}? to (?=an? |the |either |one of |`)|^,? (?:which )?(?:is|holds|MUST be) |^[,:] (?=an? )/,
  valueIsNext: /^(?:Its|The) value (?:is|MUST be) (.*)/,
  /** A rule about one field, which is in code or follows a word of its type's name. */
  fieldRule:
    /^(?:[Tt]he )?(?:`(\w+)`(?: field| property)?|(\w+) (\w+)) (MUST (?:be|have|contain|NOT exceed) .*)/,
};

/** The half of an exchange that a text names. "The result of the request" is about the result. */
export function halfNamedBy(text: string): "params" | "result" | undefined {
  if (phrases.result.test(text)) return "result";
  return phrases.params.test(text) ? "params" : undefined;
}
