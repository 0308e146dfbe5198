/** A field keeps its last good value while it shows a bad one, so an answer from that value must not stay beside it. */
export class Validity {
  holds = $state(true);

  readonly oninput = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    this.holds = currentTarget.querySelector(':invalid') === null;
  };
}
