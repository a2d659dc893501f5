package sweep

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Receiver is told of the runs one after another, in the plan's order, and by one goroutine at a time.
type Receiver interface {
	// Row takes cells that are ready for a spreadsheet. The first row is the header.
	Row(cells []string) error
	// Begin and End enclose a run. Its label, such as "beta=2 seed=1", is empty if nothing varies.
	Begin(label string)
	End()
	// Problem takes a warning or an error of the sim's, as [debugger.Options.OnNote] does.
	Problem(note trace.Note, repeat bool)
}

// A Sampler carries out a plan, once.
type Sampler struct {
	Plan     *Plan
	Receiver Receiver

	// warnings holds one for each gauge, or "" once that has had a value. A run changes it only in its turn.
	warnings []string

	progress
}

// runsPerCore lets cores go on to later runs while a long one holds up the rows.
const runsPerCore = 4

// These estimate the memory of what a relay holds, apart from its text.
const (
	bytesPerCell = 40
	bytesPerNote = 500
)

// Sample makes all runs. It returns a warning for each expression that had no value in any of them.
func (s *Sampler) Sample(ctx context.Context) (warnings []string, err error) {
	if err := s.try(ctx); err != nil {
		return nil, err
	}
	if err := s.Receiver.Row(s.Plan.header()); err != nil {
		return nil, err
	}
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runsPerCore * cap(cores))
	for i, out := 0, firstRelay(); i < s.Plan.Runs() && groupCtx.Err() == nil; i, out = i+1, out.following() {
		// Cores are given out in the plan's order, so the run whose turn it is never waits for one.
		cores <- struct{}{}
		group.Go(func() error {
			err := s.run(groupCtx, i, out)
			<-cores
			// A failure waits for its turn too, so that the same rows always come before it.
			if err = cmp.Or(out.deliver(groupCtx), err); err == nil {
				out.passOn()
			}
			return err
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(s.warnings, func(warning string) bool { return warning == "" }), nil
}

// try looks for mistakes in the expressions, in the first run's world after Startup.
func (s *Sampler) try(ctx context.Context) error {
	gauges, err := s.Plan.gauges()
	if err != nil {
		return err
	}
	var problems []trace.Note
	keep := func(note trace.Note, _ bool) { problems = append(problems, note) }
	var mistake error
	err = s.afterStartup(ctx, 0, keep, func(timeline *debugger.Timeline) error {
		for _, g := range gauges {
			_, err := g.Explain(timeline.World())
			mistake = cmp.Or(mistake, g.blame(err))
		}
		return nil
	})
	// A name may be missing because Startup has failed.
	return cmp.Or(err, trace.AfterNotes(problems, mistake))
}

// afterStartup builds a run, and lends its timeline to use. An error says which run it is from.
func (s *Sampler) afterStartup(ctx context.Context, index int, onProblem func(trace.Note, bool), use func(*debugger.Timeline) error) (err error) {
	variant := s.Plan.variant(index)
	run, err := s.Plan.Base.Vary(variant.set, variant.seed)
	if err != nil {
		return err
	}
	options := run.Options()
	options.Budget, options.PassOverruns = -1, true
	options.OnNote = func(note trace.Note, repeat bool) {
		if note.Kind == trace.Warned || note.Kind == trace.Failed {
			onProblem(note, repeat)
		}
	}
	ctx, endAsyncSystems := context.WithCancel(ctx)
	defer endAsyncSystems()
	timeline, err := run.Open(ctx, options)
	if err != nil && variant.label != "" {
		return fmt.Errorf("%s: %w", variant.label, err)
	} else if err != nil {
		return err
	}
	defer s.showInStatus(index, timeline)()
	if err = timeline.Goto(ctx, 0); err == nil {
		err = use(timeline)
	}
	return cmp.Or(err, timeline.Close())
}

// run makes one run, and reports it through a relay.
func (s *Sampler) run(ctx context.Context, index int, out *relay) error {
	plan, variant := s.Plan, s.Plan.variant(index)
	gauges, err := plan.gauges()
	if err != nil {
		return err
	}
	columns, until := gauges[:len(plan.Expressions)], gauges[len(plan.Expressions):]
	out.hold(0, func() error { s.Receiver.Begin(variant.label); return nil })
	onProblem := func(note trace.Note, repeat bool) {
		out.hold(bytesPerNote+len(note.Text), func() error { s.Receiver.Problem(note, repeat); return nil })
	}
	return s.afterStartup(ctx, index, onProblem, func(timeline *debugger.Timeline) error {
		frame := 0
		for frame < plan.Frames {
			if _, err := timeline.Play(ctx, history.ByFrame, 1); err != nil {
				return err
			}
			frame++
			s.framesDone.Add(1)
			if len(until) > 0 && until[0].read(timeline.World()).Bool() || frame == plan.Frames {
				break
			}
			if plan.Every > 0 && frame%plan.Every == 0 {
				s.holdRow(out, variant, frame, columns, timeline)
			}
			if err := out.offer(ctx); err != nil {
				return err
			}
		}
		s.holdRow(out, variant, frame, columns, timeline)
		warnings := english.Words(gauges, func(g *gauge) string { return g.warning(timeline.World()) })
		out.hold(0, func() error { s.end(warnings); return nil })
		s.framesDone.Add(int64(plan.Frames - frame))
		s.runsDone.Add(1)
		return nil
	})
}

func (s *Sampler) holdRow(out *relay, variant variant, frame int, columns []*gauge, timeline *debugger.Timeline) {
	cells := make([]string, 0, len(variant.cells)+1+len(columns))
	cells = append(append(cells, variant.cells...), strconv.Itoa(frame))
	bytes := bytesPerCell * cap(cells)
	for _, column := range columns {
		text := cell(column.read(timeline.World()))
		cells, bytes = append(cells, text), bytes+len(text)
	}
	out.hold(bytes, func() error { return s.Receiver.Row(cells) })
}

// end keeps only the warnings that every run so far has had.
func (s *Sampler) end(warnings []string) {
	s.Receiver.End()
	for i, earlier := range s.warnings {
		if earlier == "" {
			warnings[i] = ""
		}
	}
	s.warnings = warnings
}
