// Package lessons serves the sandbox, and can change in any release.
// A lesson is a tiny live sim, with a few pages that ask for a prediction and set a goal.
// It is a text file beside a script, and docs/lessons.md has the format.
//
//   - Find a lesson: [BuiltIn], [Open], [Lesson.Check].
//   - Work through a page: [Lesson.Project], [Lesson.Attempt].
package lessons
