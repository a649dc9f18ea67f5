export const maxDocumentBytes = 16 * 1024 * 1024;

export const maxLines = 1_000_000;

/** Lines, sentences and table cells outside code fences. Each takes far more memory than its text. */
export const maxParts = 250_000;

// remark's time grows with the square of each of the rest.

/** Lists and block quotes inside each other. */
export const maxNesting = 32;

/** The size of one paragraph, quote or outermost list item, its code fences aside. */
export const maxBlock = { characters: 65_536, lines: 2_000 };

/** The characters that can open or close inline markup, in one paragraph or table row. */
export const maxMarks = 1_000;
