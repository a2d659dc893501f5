package history

import (
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A divergence is a run that agreed with history at one moment, but not at a later snapshot.
type divergence struct {
	agreed moment
	with   snapshot
}

func (d *divergence) Error() string {
	return fmt.Sprintf("frames %d to %d went differently when run again", d.agreed.Frame, d.with.at.Frame)
}

// A Difference is where two runs with the same input first part.
type Difference struct {
	At inspect.Position
	// System is the one that made them differ, and Path the value, where those are known.
	System, Path string
	Was, Is      inspect.Value
}

func (d Difference) String() string {
	what := fmt.Sprintf("by frame %d the world is different", d.At.Frame)
	if d.System != "" {
		what = fmt.Sprintf("%s goes differently in frame %d", d.System, d.At.Frame)
	}
	if d.Path != "" {
		was, _ := d.Was.MarshalJSON()
		is, _ := d.Is.MarshalJSON()
		what += fmt.Sprintf(" (%s was %.40s, and is %.40s when run again)", d.Path, was, is)
	}
	return what
}

// An UnrepeatableError says that even a fresh run with the same input went
// differently, so the past cannot be shown.
type UnrepeatableError struct{ Difference }

// UnrepeatableAdvice says what to look for in a sim that does not repeat itself.
const UnrepeatableAdvice = "Does it read the wall clock, range over a map or keep a global variable? Use Time, Rand, sorted keys and Local"

func (e *UnrepeatableError) Error() string {
	return fmt.Sprintf("this sim does not repeat itself, so its past cannot be shown: %s. %s", e.Difference, UnrepeatableAdvice)
}

// explain finds the system to blame for a divergence. rerun is the world in which it was seen.
func (d *divergence) explain(ctx context.Context, runs *runContext, rerun *inspect.World) error {
	report, err := d.compareFreshRuns(ctx, runs)
	if report == nil && err == nil {
		report, err = d.blameWriter(ctx, runs, rerun)
	}
	if err != nil {
		return err
	}
	return &UnrepeatableError{*report}
}

// compareFreshRuns runs two fresh Apps side by side, and reports the first step at which they differ.
func (d *divergence) compareFreshRuns(ctx context.Context, runs *runContext) (*Difference, error) {
	a, err := runs.newRunner()
	if err != nil {
		return nil, err
	}
	b, err := runs.newRunner()
	for err == nil && a.moment().before(d.with.at) {
		a.advance()
		b.advance()
		if one, other := a.world(), b.world(); d.agreed.before(a.moment()) && one.Hash() != other.Hash() {
			return DifferenceInTurn(one, other), nil
		}
		err = ctx.Err()
	}
	return nil, err
}

// blameWriter is for runs that agree with each other but not with history, as when
// a system reads a clock that ticks in seconds. It names the last system to have
// written the first value that differs.
func (d *divergence) blameWriter(ctx context.Context, runs *runContext, rerun *inspect.World) (*Difference, error) {
	if d.with.world == nil {
		return &Difference{At: d.with.at.Position}, nil
	}
	report, path := firstDifference(d.with.world, rerun)
	r, err := runs.newRunner()
	var last inspect.Value
	for err == nil && report.Path != "" && r.moment().before(d.with.at) {
		w := r.advance().World
		if now, _ := w.Read(path); !now.Equal(last) {
			turn, _ := w.LastTurn()
			last, report.System, report.At = now, turn.System, w.Position()
		}
		err = ctx.Err()
	}
	return report, err
}

// DifferenceInTurn describes two worlds that were the same before their latest turn.
func DifferenceInTurn(was, is *inspect.World) *Difference {
	report, _ := firstDifference(was, is)
	turn, _ := is.LastTurn()
	report.System = turn.System
	return report
}

func firstDifference(was, is *inspect.World) (*Difference, inspect.Path) {
	for change := range inspect.Diff(was, is) {
		return &Difference{At: is.Position(), Path: is.Spell(change.Path), Was: change.Old, Is: change.New}, change.Path
	}
	return &Difference{At: is.Position()}, inspect.Path{}
}
