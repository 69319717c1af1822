// The child's end of `Child`. It is JavaScript so that the built product can load it with no compiler beside it.

/**
 * Answers those of the parent's questions that `answers` has a function for.
 * @param {object} answers
 */
export function answer(answers) {
  process.on(
    "message",
    async (/** @type {{ id: number, name: string, given: unknown[] }} */ { id, name, given }) => {
      if (name in answers) process.send?.({ id, value: await Reflect.get(answers, name)(...given) });
    },
  );
}

/**
 * Tells the parent that this process can now be asked.
 * @param {object} answers
 */
export function ready(answers) {
  answer(answers);
  process.send?.({ id: 0 });
}
