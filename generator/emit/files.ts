/** What an emitter returns: the text of each file, by its path in the output folder. */
export type Files = Map<string, string>;
