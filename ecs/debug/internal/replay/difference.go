package replay

import (
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Difference is where two runs with the same input first part.
type Difference struct {
	At trace.Position
	// System is the one that made them differ, or "" if that is not known.
	System string
	// Was and Is are the worlds of the two runs there. They are nil if only their hashes are known.
	Was, Is *inspect.World
}

// A Run is a Runner, or something that takes its steps in a way of its own.
type Run interface {
	Advance() Step
	World() *inspect.World
	Reached(frame int) bool
}

// FirstDifference takes two runs side by side to the end of lastFrame, and stops after the first
// step that leaves them with different hashes. It returns nil if there is none. To save
// time it hashes nothing until firstFrame is about to begin.
func FirstDifference(ctx context.Context, was, is Run, firstFrame, lastFrame int) (*Difference, error) {
	for agreed := false; ctx.Err() == nil; {
		if w := is.World(); is.Reached(firstFrame - 1) {
			if was.World().Hash() != w.Hash() {
				found := &Difference{At: w.Position(), Was: was.World(), Is: w}
				if turn, _ := w.LastTurn(); agreed {
					found.System = turn.System
				}
				return found, nil
			}
			agreed = true
		}
		if was.Reached(lastFrame) || is.Reached(lastFrame) {
			return nil, nil
		}
		was.Advance()
		is.Advance()
	}
	return nil, ctx.Err()
}

// CompareFreshRuns is FirstDifference for two new Apps that follow one journal.
func CompareFreshRuns(ctx context.Context, was, is Build, journal Journal, firstFrame, lastFrame int) (*Difference, error) {
	one, err := Start(ctx, was, &journal)
	if err != nil {
		return nil, err
	}
	other, err := Start(ctx, is, &journal)
	if err != nil {
		return nil, err
	}
	return FirstDifference(ctx, one, other, firstFrame, lastFrame)
}

// Change returns the first value that differs, if one is known to.
func (d Difference) Change() (change inspect.Change, found bool) {
	if d.Was != nil {
		for change := range inspect.Diff(d.Was, d.Is) {
			return change, true
		}
	}
	return change, false
}

func (d Difference) String() string {
	what := fmt.Sprintf("by frame %d the world is different", d.At.Frame)
	if d.System != "" {
		what = fmt.Sprintf("%s goes differently in frame %d", d.System, d.At.Frame)
	}
	if change, found := d.Change(); found {
		was, _ := change.Old.MarshalJSON()
		is, _ := change.New.MarshalJSON()
		what += fmt.Sprintf(" (%s was %.40s, and is %.40s when run again)", d.Is.Spell(change.Path), was, is)
	}
	return what
}

// UnrepeatableAdvice says what to look for in a sim that does not repeat itself.
const UnrepeatableAdvice = "Does it read the wall clock, range over a map or keep a global variable? Use Time, Rand, sorted keys and Local"
