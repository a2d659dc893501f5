package debugger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds the commands that run the sim in other ways.

// Check looks for hidden bugs in the first Frames frames. Zero means those played, within limits.
type Check struct{ Frames int }

// Checked answers Check.
type Checked struct {
	answer
	Report check.Report
	Frames int
}

func (c Check) String() string { return line("check", optional(c.Frames)) }

func (c Check) run(ctx context.Context, d *Debugger) (Answer, error) {
	frames := cmp.Or(c.Frames, d.Checks.DefaultFrames())
	report, err := d.Checks.Run(ctx, frames)
	return Checked{Report: report, Frames: frames}, err
}

// ShowFinding goes to a finding of the latest Check, counted from 1.
type ShowFinding struct{ Number int }

// FindingShown answers ShowFinding.
type FindingShown struct {
	answer
	Finding check.Finding
	Where   string
}

func (c ShowFinding) String() string { return line("check show", strconv.Itoa(c.Number)) }

func (c ShowFinding) run(ctx context.Context, d *Debugger) (Answer, error) {
	findings := d.Checks.Findings()
	if c.Number < 1 || c.Number > len(findings) {
		return nil, refuse(strconv.Itoa(c.Number), "there is no finding %d. `check` lists them", c.Number)
	}
	finding := findings[c.Number-1]
	view := check.ViewOf(finding)
	_, err := Goto{Frame: view.Frame, System: view.System, Step: view.Step}.run(ctx, d)
	if err == nil && (view.Rate > 0 || view.First != "") {
		_, err = Compare{Rate: view.Rate, System: view.First, Other: view.Second}.run(ctx, d)
	}
	return FindingShown{Finding: finding, Where: d.World().Where()}, err
}

// Compare sets another run beside this one: by default the future that the last edit
// or reload replaced.
type Compare struct {
	// Off stops comparing.
	Off bool
	// System and Other, if set, are swapped in the other run.
	System, Other string
	// Rate, if set, is the other run's frames a second: 30, 60 or 120.
	Rate int
}

// Compared answers Compare.
type Compared struct {
	answer
	Off bool
	// First, Parted and Variant are those of the compare.Comparison.
	First, Variant string
	Parted         inspect.Position
	// Changes lead from the old future to this one. A variant has none.
	Changes Changes
}

func (c Compare) String() string {
	switch {
	case c.Off:
		return "compare off"
	case c.Rate > 0:
		return fmt.Sprintf("compare %dfps", c.Rate)
	}
	return line("compare", clause("swap", line(Quoted(c.System), Quoted(c.Other))))
}

func (c Compare) run(ctx context.Context, d *Debugger) (Answer, error) {
	if c.Off {
		d.Futures.Stop()
		d.Comparing = false
		return Compared{Off: true}, nil
	}
	variant, err := c.variant(d)
	if err != nil {
		return nil, err
	}
	d.Futures.Resume()
	if variant != nil {
		d.Futures.Vary(variant)
	}
	found, exists, err := d.Futures.Compare(ctx)
	if err != nil {
		return nil, err
	}
	if !exists {
		return nil, errors.New("there is no old future to compare with. An edit, new input in the past or a reload leaves one")
	}
	d.Comparing = true
	compared := Compared{First: found.First, Variant: found.Variant, Parted: found.Parted}
	if found.Variant == "" && found.First != "" {
		compared.Changes = changesBetween(found.Old, d.World())
	}
	return compared, nil
}

// variant returns nil for the old future.
func (c Compare) variant(d *Debugger) (*check.Variant, error) {
	if c.Rate > 0 {
		return check.AtRate(d.Futures.Context(), d.History, c.Rate)
	}
	if c.System == "" {
		return nil, nil
	}
	one, err := d.system(c.System)
	if err != nil {
		return nil, err
	}
	other, err := d.system(c.Other)
	if err != nil {
		return nil, err
	}
	variant, err := check.Swapped(d.Futures.Context(), d.History, one, other)
	return variant, blame(c.Other, err)
}
