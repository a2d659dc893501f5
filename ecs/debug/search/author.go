package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Those who change a world without being a system.
const (
	ByEdit   = "an edit"
	ByEngine = "the engine"
)

// An Author is who made a change.
type Author struct {
	// By is the label of a system or an observer, ByEdit or ByEngine.
	By string
	// SetOffBy is who set the observer off, or who asked for a state to change.
	SetOffBy string
}

// String writes "walk", or "ignite (set off by strike)".
func (a Author) String() string {
	if a.SetOffBy == "" {
		return a.By
	}
	return fmt.Sprintf("%s (set off by %s)", a.By, a.SetOffBy)
}

// Titled returns the author with the titles that a world gives its systems, in place of their labels.
func (a Author) Titled(w *inspect.World) Author { return Author{w.Title(a.By), w.Title(a.SetOffBy)} }

// Taker returns who took a step: a system's label, or ByEdit.
func Taker(step replay.Step) string {
	if step.Edit != nil {
		return ByEdit
	}
	if turn, ok := step.World.LastTurn(); ok {
		return turn.System
	}
	return ByEngine
}

// Actor returns the observer if there is one, and otherwise whoever took the step.
func Actor(step replay.Step, observer string) Author {
	if observer != "" {
		return Author{observer, Taker(step)}
	}
	author := Author{By: Taker(step)}
	for _, note := range step.Notes {
		if note.Kind == trace.StateChanged {
			author.SetOffBy = note.Sender
		}
	}
	return author
}

// AuthorOf returns who changed a value in a step.
func AuthorOf(path inspect.Path, step replay.Step) Author {
	if step.Edit == nil && step.Observer == "" && advancedByEngine(path, step.World) {
		return Author{By: ByEngine}
	}
	return Actor(step, step.Observer)
}

// HasObservers reports whether any observer ran in a step.
func HasObservers(notes []trace.Note) bool {
	return slices.ContainsFunc(notes, func(note trace.Note) bool { return note.Kind == trace.Observed })
}

// A scanner shows visit the steps of a stretch.
type scanner func(ctx context.Context, stretch history.Stretch, visit func(replay.Step)) error

// bySteps returns the scanner of whole steps, in which an observer's work counts as its system's.
func bySteps(h *history.History) scanner {
	return func(ctx context.Context, stretch history.Stretch, visit func(replay.Step)) error {
		return h.Scan(ctx, stretch.From, stretch.To, func(step replay.Step) bool {
			visit(step)
			return true
		})
	}
}

// byActors returns the scanner that tells observers apart.
func byActors(h *history.History) scanner {
	if len(h.World().Observers()) == 0 {
		return bySteps(h)
	}
	return func(ctx context.Context, stretch history.Stretch, visit func(replay.Step)) error {
		return h.ScanActors(ctx, stretch, visit, nil)
	}
}

// WritesInTurn returns the last write behind each of the changes of the turn before the timeline's position.
// One that the turn has not made is not Found.
func WritesInTurn(ctx context.Context, h *history.History, changes []inspect.Change) ([]Write, error) {
	logs := make([]*writeLog, len(changes))
	for i, change := range changes {
		logs[i] = &writeLog{path: change.Path, limit: 1, onlyLife: change.Path.Name == ""}
	}
	cells := cellsOf(logs)
	err := byActors(h)(ctx, history.Stretch{From: h.Before(h.Position()), To: h.Position()}, func(step replay.Step) {
		if step.Edit != nil && step.World.Position() == h.Position() {
			return
		}
		for _, c := range cells {
			c.follow(step)
		}
	})
	writes := make([]Write, len(changes))
	for i, log := range logs {
		copy(writes[i:], log.writes)
	}
	return writes, err
}
