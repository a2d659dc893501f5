// Package lessons is the course: tiny live sims, each with a few pages that ask for
// a prediction and set a goal. A lesson is a text file beside a script, and those
// in the folder course are written just as a teacher's would be. docs/lessons.md
// has the format.
//
//   - Find a lesson: [Course], [Open], [Lesson.Check].
//   - Work through a page: [Lesson.Sim], [Lesson.Attempt].
//   - Read the task of an exercise: [ReadTask].
//   - Keep a learner's place: [LoadProgress], [SaveProgress].
package lessons
