package debug

import (
	"cmp"
	"context"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Report is what [Check] has found out. Its Summary method counts the findings in words.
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
	var journal history.Journal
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
	journal = check.Fit(journal, cmp.Or(max(0, frames), len(journal.Frames), check.DefaultFrames), options.Frames)
	return check.Run(ctx, check.Options{Build: options.Build, Journal: journal, Patient: true, Progress: progress})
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
