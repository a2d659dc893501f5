package debug

import (
	"cmp"
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Report is what [Check] has found out. Its Summary method counts the findings in words.
// Its Folded method returns it with one note on order for each schedule, in place of one for each pair.
//
//	struct {
//		Findings []Finding // the problems first
//		Pairs    []Pair    // those that were swapped
//		Caveats  []string  // what could not be checked, and why
//		Frames   int       // the number that were checked
//	}
type Report = check.Report

// A Finding is one thing that is, or may be, wrong with a sim. Its IsProblem method
// tells a bug from a note.
//
//	struct {
//		Kind     Kind     // text, such as "order" or "frame-rate"
//		Severity Severity // "problem" or "note"
//		Systems  []string // labels
//		Message  string
//		Sources  []inspect.Source // the main one first
//		Evidence []string
//		Remedy   string
//		Frame    int
//		Lines    []string // console lines that go there, unless the sim cannot start
//	}
type Finding = check.Finding

// Check looks for hidden bugs in some number of frames, by running them many times
// on all cores. Of the options it takes Build, Frames and Recording. If frames is
// zero, it checks the whole recording, or else 600. progress may be nil.
//
// It fails only if the sim does not load, or ctx ends. A cycle is a finding.
func Check(ctx context.Context, options Options, frames int, progress func(Status)) (Report, error) {
	return CheckOptions{Frames: frames, Progress: progress}.Check(ctx, options)
}

// CheckOptions give more control over a check than [Check] does. Each func may be nil, and
// is called by one goroutine at a time.
type CheckOptions struct {
	Frames int
	// Skip holds those of [FindingKinds] that are not wanted. Their experiments are left out.
	Skip []string
	// Progress is told of shares of the work, and not of frames. Its Total never changes.
	Progress func(Status)
	// OnFinding is told of each finding of the folded [Report] as soon as it is whole.
	OnFinding func(Finding)
}

// FindingKinds returns the kinds that a [Finding] can have.
func FindingKinds() (kinds []string) {
	for _, kind := range check.Kinds {
		kinds = append(kinds, string(kind))
	}
	return kinds
}

// Check is the function [Check] with these options.
func (c CheckOptions) Check(ctx context.Context, options Options) (Report, error) {
	var journal replay.Journal
	if options.Recording != nil {
		var err error
		if journal, err = options.Recording.file.PlainJournal(ctx, options.Build, options.Origin); err != nil {
			return Report{}, err
		}
	}
	if options.Frames == nil {
		app, err := options.Build()
		if err != nil {
			return Report{}, err
		}
		step := inspect.Drive(app).World().Clock().FixedStep
		options.Frames = func(int) inspect.Frame { return inspect.Frame{Duration: step} }
	}
	journal = check.Fit(journal, cmp.Or(max(0, c.Frames), len(journal.Frames), check.DefaultFrames), options.Frames)
	run := check.Options{Build: options.Build, Journal: journal, Patient: true, Progress: c.Progress, OnFinding: c.OnFinding}
	for _, kind := range c.Skip {
		run.Skip = append(run.Skip, check.Kind(kind))
	}
	return check.Run(ctx, run)
}

// A Pair is two systems that share data, with nothing but the order in which they
// were added to say which runs first.
//
//	struct {
//		First, Second string   // labels, in running order
//		Data          []string // what they share
//		Verdict       Verdict
//	}
type Pair = check.Pair

// A Verdict says, as text, what swapping a [Pair] has shown.
type Verdict = check.Verdict

// The verdicts.
const (
	Untested Verdict = check.Untested
	Harmless Verdict = check.Harmless
	Matters  Verdict = check.Matters
)

// Pairs returns the pairs that declare the same data, in running order. The console's
// "check" fills in their verdicts, and adds those that matter through Commands or
// the World. It is cheap to call again. Do not change the result.
func (t *Timeline) Pairs() []Pair { return t.debugger.Checks.Pairs() }
