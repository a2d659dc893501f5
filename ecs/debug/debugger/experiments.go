package debugger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/compare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// This file holds the commands that run the sim in other ways.

func (t *Timeline) check(ctx context.Context, c command.Check) (Answer, error) {
	frames := cmp.Or(c.Frames, t.Checks.DefaultFrames())
	whole, err := t.Checks.Run(ctx, frames)
	report := whole.Folded()
	var findings []string
	for i, f := range report.Findings {
		findings = append(findings, fmt.Sprintf("%d. %s[%s]: %s", i+1, f.Severity, f.Kind, f.Message))
	}
	summary := fmt.Sprintf("%s in %s", report.Summary(), english.Count(frames, "frame"))
	if len(findings) > 0 {
		summary += "; `check show 1` goes to the first"
	}
	return Reply{Answer: lines(slices.Concat(findings, report.Caveats, []string{summary})...)}, err
}

func (t *Timeline) showFinding(ctx context.Context, c command.ShowFinding) (Answer, error) {
	findings := t.Checks.Findings()
	if c.Number < 1 || c.Number > len(findings) {
		return nil, refuse(strconv.Itoa(c.Number), "there is no finding %d. `check` lists them", c.Number)
	}
	finding := findings[c.Number-1]
	for _, step := range finding.Commands {
		// The evidence already says what explain would.
		if _, explains := step.(command.Explain); explains {
			continue
		}
		if _, err := t.run(ctx, step); err != nil {
			return nil, err
		}
	}
	return Reply{lines(slices.Concat([]string{finding.Message}, finding.Evidence, []string{finding.Remedy})...), lines(t.World().Where())}, nil
}

func (t *Timeline) compare(ctx context.Context, c command.Compare) (Answer, error) {
	if c.Off {
		t.Futures.Stop()
		t.Comparing = false
		return Reply{News: "no longer comparing"}, nil
	}
	variant, err := t.variant(c)
	if err != nil {
		return nil, err
	}
	t.Futures.Resume()
	if variant != nil {
		t.Futures.Vary(variant)
	}
	found, exists, err := t.Futures.Compare(ctx)
	if err != nil {
		return nil, err
	}
	if !exists {
		return nil, errors.New("there is no old future to compare with. An edit, new input in the past or a reload leaves one")
	}
	t.Comparing = true
	return Reply{Answer: t.describeComparison(found)}, nil
}

func (t *Timeline) describeComparison(c compare.Comparison) string {
	first := lines("first difference in " + c.First)
	switch {
	case c.Variant != "" && c.First == "":
		return lines("nothing differs up to here " + c.Variant)
	case c.Variant != "":
		return first
	case c.First == "":
		return fmt.Sprintf("nothing differs up to here; the new future began in frame %d", c.Parted.Frame)
	}
	if rows, changes := changeTable(c.Old, t.World()); len(changes) > 0 {
		return first + "\nhere, old → new:\n" + rows.String()
	}
	return first + "\nhere the two are the same again"
}

// variant returns nil for the old future.
func (t *Timeline) variant(c command.Compare) (*check.Variant, error) {
	if c.Rate > 0 {
		return check.AtRate(t.ctx, t.History, c.Rate)
	}
	if c.System == "" {
		return nil, nil
	}
	one, err := t.system(c.System)
	other, otherErr := t.system(c.Other)
	if err := cmp.Or(err, otherErr); err != nil {
		return nil, err
	}
	variant, err := check.Swapped(t.ctx, t.History, one, other)
	return variant, blame(c.Other, err)
}

// Check looks for hidden bugs in some number of frames, without a timeline. If frames is zero, it checks the
// whole recording, or else 600. It takes Build, Frames, Origin and Recording from run, and the rest from how.
func Check(ctx context.Context, run Options, frames int, how check.Options) (_ check.Report, err error) {
	if run.Recording != nil {
		if how.Journal, err = run.Recording.PlainJournal(ctx, run.Build, run.Origin); err != nil {
			return check.Report{}, err
		}
	}
	how.Build, how.Patient = run.Build, true
	how.Journal = check.Fit(how.Journal, cmp.Or(frames, len(how.Journal.Frames), check.DefaultFrames), run.Frames)
	return check.Run(ctx, how)
}
