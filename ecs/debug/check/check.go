// Package check serves the sandbox, and can change in any release.
// It finds a sim's hidden bugs by experiment.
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
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Options say what to check.
type Options struct {
	// Build returns a fresh App. Several goroutines call it at once.
	Build func() (*ecs.App, error)
	// Journal holds all the frames to run, and the edits.
	Journal replay.Journal
	// Patient lets the wall clock's second change between two runs, which shows up
	// a sim that reads it only in whole seconds.
	Patient bool
	// Skip holds the kinds of finding that are not wanted.
	Skip []Kind
	// Progress and OnFinding, if set, are each called by one goroutine at a time. OnFinding is
	// told of those in Report.Folded, each as soon as it is whole.
	Progress  func(history.Status)
	OnFinding func(Finding)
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

	folded []Finding
	// swapped holds the systems whose pairs are all among the Pairs.
	swapped map[string]bool
}

// Folded returns the report with one note on order for each schedule, in place of one for each pair.
func (r Report) Folded() Report {
	r.Findings = r.folded
	return r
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

// A checker holds what all the experiments on one sim share.
type checker struct {
	Options
	ctx    context.Context
	survey *survey
	// excluded holds the systems that the experiments leave out, and pinned those of
	// Startup whose values they take from the survey.
	excluded, pinned map[string]bool
	// cores holds a token for each experiment that is running.
	cores    chan struct{}
	progress progress
	// repeating is the stage of the runs that look for nondeterminism.
	repeating *stage

	mutex  sync.Mutex
	report Report
}

// Run checks a sim. It fails only if the sim does not load or ctx ends.
func Run(ctx context.Context, options Options) (Report, error) {
	c := &checker{
		Options: options, ctx: ctx, excluded: map[string]bool{}, pinned: map[string]bool{},
		cores: make(chan struct{}, runtime.GOMAXPROCS(0)), progress: progress{tell: options.Progress},
	}
	if err := cmp.Or(c.runStages(), ctx.Err()); err != nil {
		return Report{}, err
	}
	c.progress.finish()
	slices.SortStableFunc(c.report.Findings, byImportance)
	c.report.folded = c.fold(c.report.Findings)
	for _, finding := range c.report.folded {
		if finding.Kind == Order && c.OnFinding != nil {
			c.OnFinding(finding)
		}
	}
	slices.SortFunc(c.report.Pairs, func(a, b Pair) int {
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Second, b.Second))
	})
	return c.report, nil
}

func (c *checker) wants(kind Kind) bool { return !slices.Contains(c.Skip, kind) }

func (c *checker) runStages() error {
	if starts, err := c.checkSchedule(); err != nil || !starts {
		return err
	}
	c.report.Frames = len(c.Journal.Frames)
	total, needsRepeats := surveyShare, c.wants(Nondeterminism)
	var experiments []func() error
	if c.wants(Order) {
		total, needsRepeats = total+orderShare, true
		experiments = append(experiments, func() error { return c.onCore(c.checkOrder) })
	}
	if c.wants(FrameRate) {
		total, needsRepeats = total+ratesShare+freezeShare+driftShare, true
		experiments = append(experiments, c.checkFrameRate)
	}
	if needsRepeats {
		total += repeatShare
	}
	c.progress.update(func(status *history.Status) { status.Total = total })
	if err := c.takeSurvey(); err != nil || !needsRepeats {
		return err
	}
	if repeatable, err := c.checkRepeats(); err != nil || !repeatable {
		return err
	}
	var group errgroup.Group
	for _, experiment := range experiments {
		group.Go(experiment)
	}
	return group.Wait()
}

// onCore does an experiment once a core is free.
func (c *checker) onCore(experiment func() error) error {
	c.cores <- struct{}{}
	defer func() { <-c.cores }()
	if err := c.ctx.Err(); err != nil {
		return err
	}
	return experiment()
}

// find adds findings to the report. Those on order are told only at the end, when they can be folded.
func (c *checker) find(findings ...Finding) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, finding := range findings {
		if !c.wants(finding.Kind) {
			continue
		}
		finding.Lines = english.Words(finding.Commands, command.Command.String)
		c.report.Findings = append(c.report.Findings, finding)
		if finding.Kind != Order && c.OnFinding != nil {
			c.OnFinding(finding)
		}
	}
}

// system describes a system of the survey.
func (c *checker) system(label string) inspect.System { return c.survey.footprints[label].System }
