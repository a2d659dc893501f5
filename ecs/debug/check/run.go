package check

import (
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A run is a fresh App on its way through a journal, under the conditions of an experiment.
type run struct {
	*replay.Runner
	ctx    context.Context
	world  *inspect.World
	engine *core.World
	births replay.Births
	random randomness
	// original, if set, is the run whose ids the journal's edits use.
	original *run
	// order is the running order as the sim and the journal have it. An experiment
	// may set rearrange to run another.
	order     []string
	rearrange arrangement
	// pins holds, by system, a world whose values replace the run's after its turn.
	pins map[string]*inspect.World
	// progress, if set, counts its frames.
	progress *progress
}

func startRun(ctx context.Context, build replay.Build, journal replay.Journal) (*run, error) {
	runner, err := replay.Start(ctx, build, &journal)
	if err != nil {
		return nil, err
	}
	r := &run{Runner: runner, ctx: ctx, world: runner.World(), engine: runner.Engine().World()}
	r.births, r.random, r.order = replay.BirthsAtStart(r.world), newRandomness(ecs.Resource[ecs.Rand]((*ecs.World)(r.engine))), r.runningOrder()
	return r, nil
}

// start starts a run whose frames count towards the check's progress.
func (c *checker) start(journal replay.Journal) (*run, error) {
	r, err := startRun(c.ctx, c.Build, journal)
	if err == nil {
		r.progress = &c.progress
	}
	return r, err
}

// rerun starts a run like the survey's, but without what does not repeat itself.
func (c *checker) rerun(journal replay.Journal) (*run, error) {
	r, err := c.start(journal)
	if err != nil {
		return nil, err
	}
	r.original, r.pins = c.survey.run, map[string]*inspect.World{}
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
func (c *checker) experiment(journal replay.Journal) (*run, error) {
	r, err := c.rerun(journal)
	if err == nil {
		r.random.replayed = c.survey.run.random.draws
	}
	return r, err
}

func (r *run) frame() int { return r.world.Position().Frame }

// finish runs to the end of a frame, and calls after, if set, after each turn.
func (r *run) finish(frame int, after func()) error {
	for !r.Reached(frame) {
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
	r.Advance()
	return r.ctx.Err()
}

// Advance is that of the Runner, with the experiment's ids, order and random numbers.
func (r *run) Advance() (step replay.Step) {
	if edit := r.DueEdit(); edit != nil {
		step = r.repeatEdit(*edit)
	} else {
		turn, _ := r.world.NextTurn(r.NextFrame().Duration)
		r.random.duringTurn(turn.System, func() { step = r.TakeTurn() })
		if r.frame() == 0 {
			r.pin(turn.System)
		} else if r.progress != nil && r.world.FrameEnded() {
			r.progress.countFrame()
		}
	}
	r.births = r.births.Add(r.Moment(), step)
	return step
}

// edit makes the edits that are due, and reports whether there were any.
func (r *run) edit() (edited bool) {
	for ; r.DueEdit() != nil; edited = true {
		r.Advance()
	}
	return edited
}

func (r *run) repeatEdit(edit replay.Edit) replay.Step {
	if r.original != nil {
		edit.ReplaceEntities(replay.Pair(r.original.births, r.births).IDs)
	}
	// Only runs that keep the sim's own order make edits within a frame.
	if edit.Op != inspect.MoveBefore && edit.Op != inspect.MoveAfter || !r.world.FrameEnded() {
		return r.RepeatEdit(&edit)
	}
	// A move is made in the sim's own order, and the experiment rearranges the result.
	r.engine.Reorder(r.systems(r.order))
	step := r.RepeatEdit(&edit)
	r.order = r.runningOrder()
	r.setOrder(r.order)
	return step
}

// atFrameEnds puts off each edit to the end of its frame, because a turn's number
// means something else in another order or at another frame rate.
func atFrameEnds(journal replay.Journal) replay.Journal {
	edits := make([]replay.Edit, len(journal.Edits))
	for i, edit := range journal.Edits {
		edits[i] = replay.Edit{At: trace.Position{Frame: edit.At.Frame, Turn: replay.EndOfFrame}, Edit: edit.Edit}
	}
	return replay.Journal{Frames: journal.Frames, Edits: edits}
}

func (r *run) runningOrder() []string {
	return english.Words(r.engine.Order().Systems, func(s *core.System) string { return s.Label })
}

func (r *run) setOrder(order []string) {
	if r.rearrange != nil {
		order = r.rearrange(order)
	}
	r.engine.Reorder(r.systems(order))
}

// systems looks up labels. If they are not this App's systems, it returns the order that the App has.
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
	_, _ = r.App().Apply(inspect.Edit{Op: inspect.Disable, System: label})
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
