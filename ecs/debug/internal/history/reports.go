package history

import "github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"

// EditsMade returns how many of the journal's edits lie at or before the head.
func (t *Timeline) EditsMade() int { return t.head.edits }

// Warn adds a warning about the run itself, at the head.
func (t *Timeline) Warn(text string) {
	t.tell(inspect.Note{Kind: inspect.Warned, At: t.head.Position, Text: text})
}
