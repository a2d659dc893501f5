package script

import (
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/advice"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
)

// Declarations returns the text of esengine.d.ts, which lets an editor complete and check a script.
func Declarations() string { return host.Declarations }

// Reference returns what esengine.d.ts says about each export and member. All callers share the slice, so do not change it.
func Reference() []reference.Entry { return host.Reference() }

// A Completion is a name that can be written at some place in a script.
type Completion = advice.Completion

// Complete returns the names that could finish the word before an offset in a script's text, and where
// that word begins. read returns the text of another file, or "". Paths have forward slashes.
func Complete(path, text string, offset int, read func(path string) string) (from int, offers []Completion) {
	return advice.Complete(path, text, offset, read, Reference())
}
