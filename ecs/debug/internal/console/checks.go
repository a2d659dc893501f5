package console

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

func (c *Console) check(ctx context.Context, in *line) (Reply, error) {
	if in.accept("show") != "" {
		return c.showFinding(ctx, in)
	}
	frames := c.Checks.DefaultFrames()
	if !in.ended() {
		var err error
		if frames, err = in.number("the number of frames", 1); err != nil {
			return Reply{}, err
		}
	}
	if err := in.end(); err != nil {
		return Reply{}, err
	}
	report, err := c.Checks.Run(ctx, frames)
	if err != nil {
		return Reply{}, err
	}
	var lines []string
	for i, f := range report.Findings {
		lines = append(lines, fmt.Sprintf("%d. %s[%s]: %s", i+1, f.Severity, f.Kind, f.Message))
	}
	lines = append(append(lines, report.Caveats...), fmt.Sprintf("%s in %s", report.Summary(), counted(frames, "frame", "frames")))
	if len(report.Findings) > 0 {
		lines[len(lines)-1] += "; `check show 1` goes to the first"
	}
	return Reply{Answer: strings.Join(lines, "\n")}, nil
}

func (c *Console) showFinding(ctx context.Context, in *line) (Reply, error) {
	findings, from := c.Checks.Findings(), in.at
	n, err := in.number("the finding's number", 1)
	switch err = cmp.Or(err, in.end()); {
	case err != nil:
		return Reply{}, err
	case n > len(findings):
		in.at = from
		return Reply{}, in.rest().wrong("there is no finding %d. `check` lists them", n)
	}
	f := findings[n-1]
	for _, text := range f.Lines {
		if _, err := c.Exec(ctx, text); err != nil {
			return Reply{}, err
		}
	}
	return Reply{Answer: strings.Join(slices.Concat([]string{f.Message}, f.Evidence, []string{f.Remedy}), "\n"), News: c.world().Where()}, nil
}

// variant reads which other run `compare` is to show. It returns nil for the old future.
func (c *Console) variant(in *line) (*check.Variant, error) {
	if in.ended() {
		return nil, nil
	}
	kind, err := in.expect("off", "swap", "30fps", "60fps", "120fps")
	if err != nil {
		return nil, err
	}
	if rate, err := strconv.Atoi(strings.TrimSuffix(kind, "fps")); err == nil {
		return check.AtRate(c.Futures.Context(), c.History, rate), in.end()
	}
	var systems [2]inspect.System
	var part span
	for i := range systems {
		part = in.word()
		if systems[i], err = c.system(in, part); err != nil {
			return nil, err
		}
	}
	variant, err := check.Swapped(c.Futures.Context(), c.History, systems[0], systems[1])
	return variant, cmp.Or(in.end(), part.blame(err))
}

func offerCompare(w *inspect.World, words []string, _ string) []string {
	switch {
	case len(words) == 0:
		return []string{"off", "swap", "30fps", "60fps", "120fps"}
	case words[0] == "swap" && len(words) < 3:
		return labels(w)
	}
	return nil
}
