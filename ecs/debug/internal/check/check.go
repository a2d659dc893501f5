// Package check finds a sim's hidden bugs by experiment.
//
// It first watches one plain run, the survey, which shows errors, idle queries and
// what each system really touches. A second run tells whether the sim repeats
// itself. Then it changes one thing at a time, the order of two systems or the
// frame rate, and looks at whether the world comes out differently.
package check

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/english"
)

// Options say what to check.
type Options struct {
	// Build returns a fresh App. Several goroutines call it at once.
	Build func() (*ecs.App, error)
	// Journal holds all the frames to run, and the edits.
	Journal history.Journal
	// Patient lets the wall clock's second change between two runs, which shows up
	// a sim that reads it only in whole seconds.
	Patient bool
	// Progress, if set, is called by one goroutine at a time.
	Progress func(history.Status)
}

// A Report is what a check has found out.
type Report struct {
	// Findings has the problems first.
	Findings []Finding
	// Pairs holds those that were seen to share data, with their verdicts.
	Pairs []Pair
	// Caveats say what could not be checked, and why.
	Caveats []string
	// Frames is the number that were checked.
	Frames int

	// swapped holds the systems whose pairs have all been judged.
	swapped map[string]bool
}

// Summary counts the findings: "1 problem and 2 notes".
func (r Report) Summary() string {
	problems := len(slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return !f.IsProblem() }))
	summary := english.Count(problems, "problem")
	if problems == 0 {
		summary = "no problems"
	}
	if notes := len(r.Findings) - problems; notes > 0 {
		summary += " and " + english.Count(notes, "note")
	}
	return summary
}

// A lab holds what all the experiments on one sim share.
type lab struct {
	Options
	ctx    context.Context
	survey *survey
	// benched holds the systems that the experiments leave out, and pinned those of
	// Startup whose values they take from the survey.
	benched, pinned map[string]bool
	// cores holds a token for each experiment that is running.
	cores chan struct{}

	mutex  sync.Mutex
	report Report
	status history.Status
}

// Run checks a sim. It fails only if the sim does not load or ctx ends.
func Run(ctx context.Context, options Options) (Report, error) {
	l := &lab{
		Options: options, ctx: ctx, benched: map[string]bool{}, pinned: map[string]bool{},
		cores: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	if err := l.work(); err != nil {
		return Report{}, err
	}
	slices.SortStableFunc(l.report.Findings, byImportance)
	slices.SortFunc(l.report.Pairs, func(a, b Pair) int {
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Second, b.Second))
	})
	return l.report, nil
}

func (l *lab) work() error {
	if starts, err := l.checkSchedule(); err != nil || !starts {
		return err
	}
	l.report.Frames = len(l.Journal.Frames)
	l.expect((surveyWork + repeatWork + rateWork) * len(l.Journal.Frames))
	if err := l.takeSurvey(); err != nil {
		return err
	}
	if repeats, err := l.checkRepeats(); err != nil || !repeats {
		return err
	}
	var group errgroup.Group
	group.Go(l.checkFrameRate)
	group.Go(l.checkOrder)
	return group.Wait()
}

// onCore does an experiment once a core is free.
func (l *lab) onCore(experiment func() error) error {
	l.cores <- struct{}{}
	defer func() { <-l.cores }()
	return cmp.Or(l.ctx.Err(), experiment())
}

func (l *lab) find(findings ...Finding) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, finding := range findings {
		finding.Lines = finding.view.lines()
		l.report.Findings = append(l.report.Findings, finding)
	}
}

// Progress is counted in frames. These are the runs that each stage plans for.
const (
	surveyWork = 1
	repeatWork = 2
	rateWork   = 4
	swapWork   = 2
)

// expect adds to the work that is planned, and advance to the work that is done.
func (l *lab) expect(frames int)  { l.tell(func(s *history.Status) { s.Total += frames }) }
func (l *lab) advance(frames int) { l.tell(func(s *history.Status) { s.Done += frames }) }

func (l *lab) tell(change func(*history.Status)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	change(&l.status)
	l.status.Total = max(l.status.Total, l.status.Done)
	if l.Progress != nil {
		l.Progress(l.status)
	}
}

// system describes a system of the survey.
func (l *lab) system(label string) inspect.System { return l.survey.footprints[label].System }
