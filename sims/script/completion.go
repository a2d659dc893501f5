package script

import "github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/advice"

// A Completion is a name that can be written at some place in a script.
type Completion = advice.Completion

// Complete returns the names that could finish the word before an offset in a script's text, and where
// that word begins. read returns the text of another file, or "". Paths have forward slashes.
func Complete(path, text string, offset int, read func(path string) string) (from int, offers []Completion) {
	return advice.Complete(path, text, offset, read, Reference())
}
