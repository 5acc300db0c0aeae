"""How to write exercises, questions and paper problems.

A chapter declares them in its `practice.py`, in the lists EXERCISES, QUESTIONS and PROBLEMS. All
those modules load together, and in the book too, so import only numpy and `lrcore.maths` at the
top, and compute nothing slow. Your own need no chapter: declare one in a notebook, or in a module
beside it, and leave it on a cell's last line.

All text is plain, with Unicode maths (θ, η, σ(z)); `backticks` mark code. Students' records keep
names and ids, so reword freely, but never change those.

An exercise
-----------
    def recall(y: Vector, predicted: Vector) -> float:      # shown, without annotations
        return np.sum((y == 1) & (predicted == 1)) / np.sum(y == 1)

    Exercise(
        name="recall",                                      # unique in the course
        title="Recall",
        task="Return the share of the real 1s that were found.",
        called="my_recall",
        answer=recall,
        cases=cases.predictions(),                          # a list of argument tuples
        hints=["A nudge.", "Nearly the answer."],
        mistakes=[Mistake("That is precision: ...", lambda y, predicted: ..., id="precision")],
    )

In a chapter, `<exercise name="recall"/>` becomes the task and `exercise.cell`: imports, an empty
function, and the line that checks it.

- `may_call=[sigmoid]` lists the functions that the task offers. The cell imports them.
- `lrcore.practice.cases` builds inputs. Any list of tuples will do.
- A `Mistake` takes one or more wrong functions. It is recognised when an attempt returns, or
  raises, what one of them does on every case. Each must fail, and differently from the others.
  Common numpy errors, leftover variables and slips that one edit mends need no declaration.
- `edge_cases` (overflow, ties, 0/0) are tried once `cases` pass. Keep them out of `cases`, so that
  an attempt with two faults is still told about the first.
- Lists, tuples, arrays and booleans with the same values and shape agree. None agrees with
  `metrics.UNDEFINED`. `tolerance` is relative, 1e-6 unless given.
- `planted_bug=function` makes a bug hunt: the cell shows that function's source, under the name
  in `called`. Give it no docstring that tells. `starter="..."` is any other code to start from.
- `observe=function` is for a class, or a task with many right answers: `observe(attempt, *case)` is
  compared in place of `attempt(*case)`. Its docstring tells the student what was checked.
  Return a dictionary of findings, and the verdict names those that differ.
- `practice.exercise(name).answer` is the right function, to draw beside the student's.

A question
----------
    Question(
        name="doubling-theta",
        prompt="You double θ. What happens to the line where p = 0.5?",
        right=Choice("It stays where it is", "Why that is so.", id="stays"),
        wrong=[Choice("It turns about its middle", "Why that tempts, and fails.", id="turns")],
        try_it="Drag the scale slider from 1 to 2, and watch the line.",
        figure="boundary",                                  # a name in figures.catalog()
        control="scale",                                    # a key of its controls
        setting={"scale": 2},
        shows="has not moved",
    )

In a chapter: `practice.question("doubling-theta")`. Your own question needs only the first four.

- Choices are shuffled, so none may refer to another. Keep them alike in length and form: all give
  a reason, or none does. Let the right one be the shortest, the longest and neither, in turn.
- `try_it` names the control as the student sees it.
- At `setting`, the figure's caption holds the words `shows`. Its opening caption does not, nor does
  any output between the question and the figure.

A paper problem
---------------
    Problem(
        name="four-birds-loss",
        answer=loss(theta, X, y),                           # or a tuple of numbers
        asks="J",                                           # or a tuple of labels
        decimals=2,
        slips=[Slip(4 * loss(theta, X, y), "That is the sum. J is the mean.", id="sum")],
    )

In a chapter: the problem's text, `practice.problem("four-birds-loss")`, then the worked solution.
Your own problem can carry its text in `prompt`.

- An answer is right if it is the true value rounded either up or down to `decimals` places. Where
  rounding along the way does more harm than that, give an absolute `tolerance`.
- A slip's value has the answer's shape. In a tuple, None stands for any number.

`tests/practice/test_declared.py` tests every declaration; select a chapter's with `-k chNN`.
"""
