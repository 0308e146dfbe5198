/** A question that code awaits and a dialog answers. Null is the answer of a dismissed dialog. */
export class Prompt<Question, Answer> {
  question = $state.raw<Question | null>(null);
  #resolve: ((answer: Answer | null) => void) | null = null;

  ask(question: Question): Promise<Answer | null> {
    this.answer(null);
    this.question = question;
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  answer(answer: Answer | null): void {
    this.#resolve?.(answer);
    this.#resolve = null;
    this.question = null;
  }
}
