/** Hands out names, each once: a name that is taken gets the first free number. */
export function nameAllocator(reserved: readonly string[]): (wanted: string) => string {
  // An object with a `then` method can't be returned from an async function.
  const taken = new Set([...reserved, "then"]);
  return (wanted) => {
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}${number}`;
    taken.add(name);
    return name;
  };
}

export const capitalised = (name: string): string => name.replace(/^./u, (first) => first.toUpperCase());
