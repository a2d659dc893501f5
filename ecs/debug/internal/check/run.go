package check

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// A run is a fresh App on its way through a journal.
type run struct {
	ctx     context.Context
	app     *inspect.App
	world   *inspect.World
	engine  *core.World
	journal history.Journal
	edits   int // the number made so far
	lineage
	random randomness
	// notes are those of the latest turn.
	notes []inspect.Note
	// original, if set, is the lineage of the run whose ids the journal's edits use.
	original *lineage
	// order is the running order as the sim and the journal have it. An experiment
	// may set rearrange to run another.
	order     []string
	rearrange arrangement
	// pins holds, by system, a world whose values replace the run's after its turn.
	pins map[string]*inspect.World
	// taking is the label of the system whose turn it is.
	taking string
}

func startRun(ctx context.Context, build func() (*ecs.App, error), journal history.Journal) (*run, error) {
	app, err := build()
	if err != nil {
		return nil, err
	}
	r := &run{ctx: ctx, app: inspect.Drive(app), engine: (*core.App)(app).World(), journal: journal, lineage: newLineage()}
	r.world, r.random = r.app.World(), newRandomness(ecs.Resource[ecs.Rand](app.World()))
	r.app.Observe(func(note inspect.Note) { r.notes = append(r.notes, note) })
	r.engine.App().OnSpawn(func(e ecs.Entity) { r.add(e, r.taking) })
	if err := r.app.Start(ctx); err != nil {
		return nil, err
	}
	r.order = r.runningOrder()
	return r, nil
}

// rerun starts a run like the survey's, but without what does not repeat itself.
func (c *checker) rerun(journal history.Journal) (*run, error) {
	r, err := startRun(c.ctx, c.Build, journal)
	if err != nil {
		return nil, err
	}
	r.original, r.pins = &c.survey.run.lineage, map[string]*inspect.World{}
	for label := range c.pinned {
		r.pins[label] = c.survey.startup[label]
	}
	for label := range c.excluded {
		r.disable(label)
	}
	r.pin("")
	return r, nil
}

// experiment starts a rerun in which each system draws the survey's random numbers.
func (c *checker) experiment(journal history.Journal) (*run, error) {
	r, err := c.rerun(journal)
	if err == nil {
		r.random.replayed = c.survey.run.random.draws
	}
	return r, err
}

func (r *run) frame() int { return r.world.Position().Frame }

// reached reports whether the run stands at the end of a frame, or beyond.
func (r *run) reached(frame int) bool {
	return r.frame() > frame || r.frame() == frame && r.world.FrameEnded()
}

// finish runs to the end of a frame, and calls after, if set, after each turn.
func (r *run) finish(frame int, after func()) error {
	for !r.reached(frame) {
		if err := r.step(); err != nil {
			return err
		}
		if after != nil {
			after()
		}
	}
	return nil
}

// step makes the edits that are due, and takes the next turn.
func (r *run) step() error {
	r.edit()
	r.take(r.nextFrame())
	return r.ctx.Err()
}

// nextFrame returns what the next turn brings in, if it begins a frame.
func (r *run) nextFrame() inspect.Frame {
	if !r.world.FrameEnded() {
		return inspect.Frame{}
	}
	return r.journal.Frames[r.frame()]
}

func (r *run) take(next inspect.Frame) {
	turn, _ := r.world.NextTurn(next.Duration)
	r.notes, r.taking = r.notes[:0], turn.System
	r.random.duringTurn(turn.System, func() { r.app.Step(next) })
	r.taking = ""
	if r.frame() == 0 {
		r.pin(turn.System)
	}
}

// edit makes the edits that are due, and reports whether there were any. One that
// no longer fits the world is skipped, as in a replay.
func (r *run) edit() (edited bool) {
	for ; r.edits < len(r.journal.Edits); r.edits++ {
		edit := r.journal.Edits[r.edits]
		if edit.At.Compare(r.world.Position()) > 0 && !r.reached(edit.At.Frame) {
			break
		}
		edited = true
		if r.original != nil {
			edit.Path.Entity = r.counterpart(r.original, edit.Path.Entity)
		}
		if edit.Op != inspect.MoveBefore && edit.Op != inspect.MoveAfter {
			_, _ = r.app.Apply(edit.Edit)
			continue
		}
		r.engine.Reorder(r.systems(r.order))
		if _, err := r.app.Apply(edit.Edit); err == nil && r.world.FrameEnded() {
			r.order = r.runningOrder()
		} else if err == nil {
			continue // Only runs that keep the sim's own order make edits within a frame.
		}
		r.setOrder(r.order)
	}
	return edited
}

// atFrameEnds puts off each edit to the end of its frame, because a turn's number
// means something else in another order or at another frame rate.
func atFrameEnds(journal history.Journal) history.Journal {
	edits := make([]history.Edit, len(journal.Edits))
	for i, edit := range journal.Edits {
		edits[i] = history.Edit{At: inspect.Position{Frame: edit.At.Frame, Turn: history.EndOfFrame}, Edit: edit.Edit}
	}
	return history.Journal{Frames: journal.Frames, Edits: edits}
}

func (r *run) runningOrder() []string {
	var labels []string
	for _, s := range r.engine.Order().Systems {
		labels = append(labels, s.Label)
	}
	return labels
}

func (r *run) setOrder(order []string) {
	if r.rearrange != nil {
		order = r.rearrange(order)
	}
	r.engine.Reorder(r.systems(order))
}

// systems looks up labels. Should this App have other systems, it keeps to its own.
func (r *run) systems(labels []string) []*core.System {
	own := r.engine.Order().Systems
	byLabel := map[string]*core.System{}
	for _, s := range own {
		byLabel[s.Label] = s
	}
	systems := make([]*core.System, len(labels))
	for i, label := range labels {
		systems[i] = byLabel[label]
		if systems[i] == nil || len(labels) != len(own) {
			return own
		}
	}
	return systems
}

func (r *run) disable(label string) {
	_, _ = r.app.Apply(inspect.Edit{Op: inspect.Disable, System: label})
}

func (r *run) pin(label string) {
	if pinned := r.pins[label]; pinned != nil {
		for change := range inspect.Diff(r.world.Snapshot(nil), pinned) {
			if change.Kind == inspect.ValueChanged {
				overwrite(r.world, change.Path, change.New)
			}
		}
	}
}
