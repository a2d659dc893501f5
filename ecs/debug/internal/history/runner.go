package history

import (
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A runner is an App somewhere along the journal.
type runner struct {
	app   *inspect.App
	edits int
	// notes are those of the latest step, or nil if the App was restored since.
	notes []inspect.Note
	// lost is set when the App's state belongs to a future that was dropped.
	lost bool
}

// build returns a fresh runner at the very start. Even after an error it has the notes.
func (t *Timeline) build() (*runner, error) {
	r := &runner{notes: []inspect.Note{}}
	app, err := t.options.Build()
	if err != nil {
		return r, err
	}
	r.app = inspect.Drive(app)
	r.app.Observe(func(note inspect.Note) { r.notes = append(r.notes, note) })
	return r, r.app.Start(t.ctx)
}

func (t *Timeline) adopt(r *runner) {
	t.runner = r
	t.running.Store(r.app)
}

func (r *runner) moment() moment { return moment{r.app.World().Position(), r.edits} }

// isAt reports whether the runner stands at a moment of the present history.
func (r *runner) isAt(m moment) bool { return !r.lost && r.moment() == m }

// leadsTo reports whether the runner can get to a moment by going forwards.
func (r *runner) leadsTo(m moment) bool { return !r.lost && !m.before(r.moment()) }

func (r *runner) restore(s shot) error {
	r.edits, r.lost, r.notes = s.at.edits, false, nil
	return r.app.Restore(s.world)
}

// editDue reports whether the journal's next edit comes before the next turn.
func (t *Timeline) editDue(r *runner) bool {
	if r.edits == len(t.journal.Edits) {
		return false
	}
	w, at := r.app.World(), t.journal.Edits[r.edits].At
	return at.Compare(w.Position()) <= 0 || at.Frame == w.Position().Frame && w.FrameEnded()
}

// advance takes the runner to the next moment.
func (t *Timeline) advance(r *runner) Step {
	w := r.app.World()
	if r.notes = r.notes[:0]; r.notes == nil {
		r.notes = []inspect.Note{}
	}
	if !t.editDue(r) {
		var next inspect.Frame
		if w.FrameEnded() {
			next = t.needFrame(w.Position().Frame + 1)
			t.done.Add(1)
		}
		r.app.Step(next)
		return Step{World: w, Notes: r.notes}
	}
	edit := &t.journal.Edits[r.edits].Edit
	r.edits++
	// An edit can only fail here if the sim has changed since it was made.
	if _, err := r.app.Apply(*edit); err != nil {
		text := fmt.Sprintf("skipped the edit `%s`: %v", w.Describe(*edit), err)
		r.notes = append(r.notes, inspect.Note{Kind: inspect.Warned, At: w.Position(), Text: text})
	}
	return Step{World: w, Edit: edit, Notes: r.notes}
}

// rerun takes a runner over known history up to a moment, or until visit returns
// false. Wherever the archive knows the hash, it must be the same again.
func (t *Timeline) rerun(ctx context.Context, r *runner, to moment, visit func(Step) bool) error {
	defer t.announce(to.Frame - r.moment().Frame)()
	agreed := r.moment()
	check := t.archive.checkpointAfter(agreed, to)
	for r.moment().before(to) {
		if err := ctx.Err(); err != nil {
			return err
		}
		step := t.advance(r)
		if check != nil && !r.moment().before(check.at) {
			if r.moment() != check.at || step.World.Hash() != check.sum() {
				return &divergence{agreed, *check}
			}
			agreed = check.at
			check = t.archive.checkpointAfter(agreed, to)
		}
		if visit != nil && !visit(step) {
			break
		}
	}
	return nil
}
