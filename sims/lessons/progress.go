package lessons

import "github.com/ecs-sandbox/ecs-sandbox/sims/lessons/internal/progress"

// A Place says how far a learner has come in one lesson.
//
//	struct {
//		Page int  // where to go on, counted from 0
//		Done bool // it has been finished once
//		FirstTries [100]Try // by page
//	}
type Place = progress.Place

// A Try is how the first answer to a page's question went.
type Try = progress.Try

// The ways that an answer can go. The zero Try means that there has been none.
const (
	Right = progress.Right
	Wrong = progress.Wrong
)

// LoadProgress returns the places that a file holds, by lesson name. A file that is
// not there holds none. With an error come all the places that could be read.
func LoadProgress(path string) (map[string]Place, error) { return progress.Load(path) }

// SaveProgress writes down the place in one lesson, atomically. The rest of the
// file stays as it is, damage included. A lesson that was done stays done, and so does a first try.
func SaveProgress(path, lesson string, place Place) error { return progress.Save(path, lesson, place) }
