/**
 * A double click, or a key that is held down, is one intent. The host often answers between the two
 * halves, so the second would act again, or on whatever has come to be under the pointer.
 */
export function dropRepeats(): void {
  const drop = (event: Event) => {
    if (!(event.target instanceof Element && event.target.closest("button, form"))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", (event) => event.detail > 1 && drop(event), true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event), true);
}
